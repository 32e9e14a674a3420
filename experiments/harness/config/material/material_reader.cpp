#include "bake/flakes/catalogue.h"
#include "experiments/harness/config/material/readers.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/override.h"
#include "sim/formats/image_file.h"

namespace glint {
namespace {

constexpr std::array kCovers = {Named<bool>{"regions", false}, Named<bool>{"window", true}};

void read_pigment(Node& node, MaterialSpec& spec) {
  Fields fields(node, "pigment");
  Recipe& recipe = spec.recipe;
  fields.colour("colour", recipe.pigment.colour);
  fields.number("roughness", recipe.pigment.roughness, kUnitRange);
  fields.number("metalness", recipe.pigment.metalness, kUnitRange);
  recipe.covers_window = fields.choice("covers", kCovers).value;
  fields.number("feather_mm", recipe.feather_mm, {0, 20});
  fields.finish();
}

void read_accent(Node& node, const Reading& reading, MaterialSpec& spec) {
  if (node.is_text() && as_flag(node)) node = node.derived(Node::Kind::kMap);
  Fields fields(node, "accent");
  AccentRecipe& accent = spec.recipe.accent.emplace();
  fields.number("ev", accent.ev, {1e-6, 1e4});
  if (const Node* colour = fields.get("colour")) accent.colour = as_colour(*colour);
  Node* mask = spec.maps ? fields.get("mask") : nullptr;
  if (!spec.maps) {
    fields.number("share", accent.share, kUnitRange);
    fields.number("size", accent.size, {1, kMostTexelsPerSide});
  }
  fields.finish();
  if (spec.maps && (mask == nullptr || !accent.colour))
    node.fail("the accent of a material of maps needs a mask and a colour");
  if (mask != nullptr) spec.accent_mask = read_map_spec(*mask, kMaskRole, reading);
}

Size lead_size(const Node& node, const MapSpecs& maps) {
  const auto* lead = std::ranges::find_if(maps, [](const MapSpec& map) { return map.file.has_value(); });
  if (lead != maps.end()) return lead->info.size;
  if (node.items.empty()) node.fail("maps is empty; name at least one, as in `normal: normal.dds`");
  return Recipe().size;
}

// So that a setting can name them.
void add_default_regions(Node& material) {
  if (material.find("maps") == nullptr && material.find("regions") == nullptr) {
    Node lid = material.derived(Node::Kind::kMap);
    lid.put("flakes", material.derived(Node::Kind::kMap));
    material.put("regions", material.derived(Node::Kind::kList)).items.push_back(lid);
  }
  Node* regions = material.find("regions");
  if (regions == nullptr || !regions->is_list()) return;
  size_t number = 0;
  for (Node& region : regions->items) {
    const std::string name = ++number == 1 && regions->items.size() == 1 ? "lid" : fmt::format("region {}", number);
    if (region.is_map() && region.find("name") == nullptr) region.put("name", region.derived(Node::Kind::kText, name));
  }
}

Node load_unseeded(const Node& reference, Inputs& inputs) {
  if (!reference.is_map() && !reference.source->built_in) {
    const std::string& name = as_text(reference);
    const Path path = reference.blame([&] { return resolve_path(reference.source->folder, name); });
    if (path_exists(path) && names_a_game_material(path)) return material_from_game(path, inputs);
    if (path_exists(path) && names_an_image(path)) return material_from_image(reference, path);
    if (path_exists(path) && std::filesystem::is_directory(path) && !path_exists(resolve_path(path, "material.yaml")) &&
        !is_built_in("materials", reference.text))
      return material_from_folder(reference, path, inputs);
  }
  return load_document(reference, "materials", inputs, "material.yaml");
}

// The first seed's folder gives the maps' names, and each seed then reads its own.
Node load_seeded(const Node& reference, const Reading& reading) {
  if (!reading.seed) reference.fail("this path holds {}, so the experiment needs `seeds`", kSeedMark);
  const Node first = reference.derived(Node::Kind::kText, fill_mark(reference.text, kSeedMark, *reading.seed));
  if (!std::filesystem::is_directory(resolve_path(first.source->folder, first.text)))
    reference.fail("there is no folder {}; {} stands in the name of a folder or of a map", first.text, kSeedMark);
  Node material = load_unseeded(first, reading.inputs);
  material.put("name", reference);
  material.erase("notes");
  if (Node* maps = material.find("maps")) {
    for_each_node(*maps, [&](Node& node) {
      if (!node.is_text() || !names_an_image(node.text)) return;
      node.text = (Path(reference.text) / node.text).string();
      node.source = reference.source;
    });
  }
  return material;
}

}  // namespace

Node load_material(const Node& reference, const Reading& reading) {
  Node material =
      has_mark(reference.text, kSeedMark) ? load_seeded(reference, reading) : load_unseeded(reference, reading.inputs);
  if (material.find("material") != nullptr) material.fail("this is an experiment, not a material; use `glintsim run`");
  migrate_material(material);
  add_default_regions(material);
  return material;
}

MaterialSpec read_material(Node& material, const Reading& reading) {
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
  Node& skin = fields.section("skin");
  if (Node* notes = fields.get("notes")) {
    for (const Node* note : notes->as_items()) spec.notes.push_back(as_text(*note));
  }
  fields.finish();

  if (Node* mask = maps != nullptr ? maps->find("secondary_mask") : nullptr) {
    set_value(decal, "secondary_mask", *mask);
    maps->erase("secondary_mask");
  }
  if (maps != nullptr) spec.recipe.size = lead_size(*maps, spec.maps.emplace(read_map_specs(*maps, "maps", reading)));
  read_decal(decal, reading, spec);
  read_texture(texture, regions != nullptr, spec);
  spec.pigment_given = pigment != nullptr;
  if (pigment != nullptr) read_pigment(*pigment, spec);
  if (accent != nullptr && !is_off(*accent)) read_accent(*accent, reading, spec);
  spec.skin = read_map_specs(skin, "skin", reading);
  if (const Node* mask = skin.find("mask")) mask->fail("skin has no mask; remove it");
  const Window& window = spec.recipe.window;
  if (maps == nullptr && (window.rotation_half_turns != 0 || std::ranges::min(window.uv.extent()) < 0)) {
    decal.fail(
        "a recipe cannot be turned or mirrored by uv_rotation or a negative UV scale; bake it, and set that on the "
        "baked maps");
  }
  if (regions != nullptr) read_regions(*regions, reading, spec);
  if (const double flakes = expected_flakes(spec.whole_recipe()); flakes > kMostFlakes) {
    material.fail("this is about {:.0f} million flakes, and the limit is {:.0f} million; widen them or lower the cover",
                  flakes / 1e6, kMostFlakes / 1e6);
  }
  if (reading.seed) spec.reseed(*reading.seed);
  spec.digest = [material, seed = reading.seed] {
    return fmt::format("{} {}", digest_of(material), seed ? std::to_string(*seed) : "");
  };
  return spec;
}

}  // namespace glint
