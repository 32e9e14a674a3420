#include "experiments/harness/reading/material_spec.h"

#include "bake/catalogue.h"

namespace glintsim {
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

void read_texture(Node& node, bool constants_given, MaterialSpec& spec) {
  Fields fields(node, "texture");
  Recipe& recipe = spec.recipe;
  if (!spec.maps) {
    Vec2 size = {static_cast<double>(recipe.size.width), static_cast<double>(recipe.size.height)};
    fields.numbers("size", size, {1, kMostTexelsPerSide}, "[width, height]");
    recipe.size = {static_cast<int>(size[0]), static_cast<int>(size[1])};
    if (recipe.size.width != size[0] || recipe.size.height != size[1]) node.fail("size must be two whole numbers");
  } else if (const Node* size = fields.get("size")) {
    size->fail("a material of maps takes its size from their files; remove size");
  }
  const Node* window = node.find("window");
  if (window != nullptr && constants_given)
    window->fail("the window and the decal's UVScale or UVOffset say the same thing; remove one");
  Box& uv = recipe.window.uv;
  if (!constants_given) {
    const auto edges = fields.numbers_or("window", std::array{uv.low[0], uv.low[1], uv.high[0], uv.high[1]}, {-16, 16},
                                         "[u0, v0, u1, v1]");
    uv = {{edges[0], edges[1]}, {edges[2], edges[3]}};
    if (std::ranges::min(uv.extent()) < 1e-4) node.fail("window must be [u0, v0, u1, v1], with u0 < u1 and v0 < v1");
  }
  fields.numbers("mm_per_uv", recipe.window.mm_per_uv, {0.01, 1e5}, "[along u, along v]");
  fields.finish();
  constexpr double kLeastTexelMm = 0.002;
  if (const double texel_mm = recipe.window.texel_side_mm(recipe.size); texel_mm < kLeastTexelMm) {
    node.fail("a texel is {:.2g} mm, and must be at least {}; check the window and mm_per_uv", texel_mm, kLeastTexelMm);
  }
}

// With nothing to go by, texels are as large as the published tables', so that levels compare with theirs.
void assume_scale(MaterialSpec& spec) {
  const Recipe published;
  Vec2& mm_per_uv = spec.recipe.window.mm_per_uv;
  mm_per_uv[0] *= static_cast<double>(spec.recipe.size.width) / published.size.width;
  mm_per_uv[1] *= static_cast<double>(spec.recipe.size.height) / published.size.height;
}

void read_accent(Node& node, MaterialSpec& spec) {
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
  if (mask != nullptr) spec.accent_mask = read_map_spec(*mask, kMaskRole);
}

Size lead_size(const Node& node, const MapSpecs& maps) {
  const auto* lead = std::ranges::find_if(maps, [](const MapSpec& map) { return map.file.has_value(); });
  if (lead != maps.end()) return lead->info.size;
  if (node.items.empty()) node.fail("maps is empty; name at least one, as in `normal: normal.dds`");
  return Recipe().size;
}

}  // namespace

std::optional<uint64_t> MaterialSpec::own_seed(size_t first_region) const {
  for (size_t i = 0; i < regions.size(); ++i) {
    const RegionRecipe& own = regions[(first_region + i) % regions.size()].recipe;
    const RegionRecipe& source = own.mirror_of ? regions[*own.mirror_of].recipe : own;
    if (source.flakes) return source.flakes->seed;
    if (source.grain) return source.grain->seed;
  }
  return std::nullopt;
}

void MaterialSpec::reseed(uint64_t seed) {
  const uint64_t shift = seed - own_seed().value_or(seed);
  for (RegionSpec& region : regions) {
    if (region.recipe.flakes) region.recipe.flakes->seed += shift;
    if (region.recipe.grain) region.recipe.grain->seed += shift;
  }
}

Recipe MaterialSpec::whole_recipe() const {
  Recipe whole = recipe;
  for (const RegionSpec& region : regions) whole.regions.push_back(region.recipe);
  return whole;
}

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

MaterialSpec read_material(Node& material) {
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
  fields.finish();

  if (maps != nullptr) spec.recipe.size = lead_size(*maps, spec.maps.emplace(read_map_specs(*maps, "maps")));
  const bool constants_given = read_decal(decal, spec);
  spec.scale_given = maps == nullptr || !texture.items.empty() || constants_given;
  if (!spec.scale_given && regions == nullptr) assume_scale(spec);
  read_texture(texture, constants_given, spec);
  if (!spec.scale_given) texture.items.clear();  // so that the resolved settings still say that it is assumed
  spec.pigment_given = pigment != nullptr;
  if (pigment != nullptr) read_pigment(*pigment, spec);
  if (accent != nullptr && !is_off(*accent)) read_accent(*accent, spec);
  spec.skin = read_map_specs(skin, "skin");
  if (const Node* mask = skin.find("mask")) mask->fail("skin has no mask; remove it");
  const Window& window = spec.recipe.window;
  if (maps == nullptr && (window.rotation_half_turns != 0 || std::ranges::min(window.uv.extent()) < 0)) {
    decal.fail("a recipe's window cannot be turned or mirrored; bake it, and set this on the baked maps");
  }
  // The game's constants may tile a texture; a window is where it lies.
  if (regions != nullptr) read_regions(*regions, maps == nullptr || !constants_given, spec);
  if (const double flakes = expected_flakes(spec.whole_recipe()); flakes > kMostFlakes) {
    material.fail("this is about {:.0f} million flakes, and the limit is {:.0f} million; widen them or lower the cover",
                  flakes / 1e6, kMostFlakes / 1e6);
  }
  return spec;
}

}  // namespace glintsim
