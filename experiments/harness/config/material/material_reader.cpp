#include "bake/flakes/catalogue.h"
#include "experiments/harness/config/material/readers.h"

namespace glint {
namespace {

constexpr std::array kCovers = {Named<bool>{"regions", false}, Named<bool>{"window", true}};
constexpr Range kAccentFactor = {1e-6, 1e4};

void read_pigment(Node& node, MaterialSpec& spec) {
  Fields fields(node, "pigment");
  Finish& pigment = spec.pigment.emplace(default_pigment());
  fields.colour("colour", pigment.colour);
  fields.number("roughness", pigment.roughness, kUnitRange);
  fields.number("metalness", pigment.metalness, kUnitRange);
  RecipeSource unused;  // maps may keep the pigment of the recipe that they came from
  RecipeSource& recipe = spec.recipe() != nullptr ? std::get<RecipeSource>(spec.source) : unused;
  recipe.covers_window = fields.choice("covers", kCovers).value;
  fields.number("feather_mm", recipe.feather_mm, {0, 20});
  fields.finish();
}

void read_accent(Fields& fields, const Reading& /*reading*/, RecipeSource& recipe) {
  AccentRecipe& accent = recipe.accent.emplace();
  fields.number("ev", accent.ev, kAccentFactor);
  if (const Node* colour = fields.get("colour")) accent.colour = as_colour(*colour);
  fields.number("share", accent.share, kUnitRange);
  fields.number("size", accent.size, {1, kMostTexelsPerSide});
  fields.finish();
}

void read_accent(Fields& fields, const Reading& reading, MapsSource& maps) {
  AccentMap accent;
  fields.number("ev", accent.ev, kAccentFactor);
  const Node* colour = fields.get("colour");
  Node* mask = fields.get("mask");
  fields.finish();
  if (mask == nullptr || colour == nullptr)
    fields.node().fail("the accent of a material of maps needs a mask and a colour");
  maps.accent = {read_map_spec(*mask, kMaskRole, reading), as_colour(*colour), accent.ev};
}

void read_maps(Node& node, const Reading& reading, MaterialSpec& spec) {
  Fields fields(node, "maps");
  if (Node* mask = fields.get("secondary_mask")) spec.secondary_mask = read_map_spec(*mask, kMaskRole, reading);
  spec.source = MapsSource{read_map_set(fields, reading)};
  if (node.items.empty()) node.fail("maps is empty; name at least one, as in `normal: normal.dds`");
  if (const MapSpec* lead = spec.maps()->lead()) spec.size = lead->info.size;
}

void check_recipe(const Node& material, const MaterialSpec& spec) {
  if (const double flakes = expected_flakes(spec.to_recipe()); flakes > kMostFlakes) {
    material.fail("this is about {:.0f} million flakes, and the limit is {:.0f} million; widen them or lower the cover",
                  flakes / 1e6, kMostFlakes / 1e6);
  }
}

}  // namespace

MaterialSpec read_material(Node& material, const Reading& reading, const Mesh* mesh) {
  add_default_regions(material);
  MaterialSpec spec;
  Fields fields(material, "a material");
  fields.format_version();
  spec.name = as_text(fields.text_or("name", "material"));
  Node* maps = fields.get("maps");
  Node* regions = fields.get("regions");
  Node* pigment = maps != nullptr ? fields.get("pigment") : &fields.section("pigment");
  Node* accent = fields.get("accent");
  Node& texture = fields.section("texture");
  Node& decal = fields.section("decal");
  Fields skin(fields.section("skin"), "skin");
  if (Node* notes = fields.get("notes")) {
    for (const Node* note : notes->as_items()) spec.notes.push_back(as_text(*note));
  }
  fields.finish();

  if (maps != nullptr) read_maps(*maps, reading, spec);
  read_decal(decal, reading, spec);
  read_texture(texture, regions != nullptr, spec);
  if (pigment != nullptr) read_pigment(*pigment, spec);
  if (accent != nullptr && !is_off(*accent)) {
    if (accent->is_text() && as_flag(*accent)) *accent = accent->derived(Node::Kind::kMap);
    Fields own(*accent, "accent");
    std::visit([&](auto& source) { read_accent(own, reading, source); }, spec.source);
  }
  spec.skin = read_map_set(skin, reading);
  if (const Node* mask = skin.node().find("mask")) mask->fail("skin has no mask; remove it");
  if (maps == nullptr && (spec.window.rotation_half_turns != 0 || std::ranges::min(spec.window.uv.extent()) < 0)) {
    decal.fail(
        "a recipe cannot be turned or mirrored by uv_rotation or a negative UV scale; bake it, and set that on the "
        "baked maps");
  }
  if (regions != nullptr) read_regions(*regions, reading, spec);
  if (mesh != nullptr) lay_on_mesh(*mesh, spec);
  if (maps == nullptr) check_recipe(material, spec);
  if (reading.seed) spec.reseed(*reading.seed);
  return spec;
}

}  // namespace glint
