// A material's `regions`.
#include <set>

#include "bake/chains/chain.h"
#include "experiments/harness/config/material/readers.h"

namespace glint {
namespace {

constexpr Range kAngle = {0, 90};
constexpr size_t kMostRegions = 4096;

void read_spread(Fields& fields, std::string_view key, Spread& spread, Range range) {
  const Node* node = fields.node().find(key);
  if (node != nullptr ? !node->is_list() : !spread.high) {
    spread.high.reset();
    return fields.number(key, spread.low, range);
  }
  const auto ends =
      fields.numbers_or(key, std::array{spread.low, spread.high.value_or(0)}, range, "a number, or [low, high]");
  if (ends[0] > ends[1]) fields.node().find(key)->fail("{} must be [low, high]; swap them", key);
  spread = {ends[0], ends[1]};
}

FlakeRecipe read_flakes(Node& node) {
  Fields fields(node, "flakes");
  FlakeRecipe flakes;
  fields.number("width_mm", flakes.width_mm, {0.001, 100});
  fields.number("width_sigma", flakes.width_sigma, {0, 2});
  fields.number("cover", flakes.cover, kUnitRange);
  fields.number("tilt_floor", flakes.tilt_floor, kAngle);
  fields.number("tilt_sigma", flakes.tilt_sigma, kAngle);
  fields.number("tilt_max", flakes.tilt_max, kAngle);
  read_spread(fields, "roughness", flakes.roughness, kUnitRange);
  read_spread(fields, "metalness", flakes.metalness, kUnitRange);
  Node& colours = fields.text_or("colour", colour_text(flakes.colours[0]));
  flakes.colours.clear();
  for (const Node* colour : colours.as_items()) flakes.colours.push_back(as_colour(*colour));
  fields.seed("seed", flakes.seed);
  fields.number("retention", flakes.retention, kUnitRange);
  fields.number("cap_mm", flakes.cap_mm, {0.001, 100});
  fields.number("large_share", flakes.large_share, kUnitRange);
  fields.number("large_mm", flakes.large_mm, {0, 100});
  fields.number("cluster_mm", flakes.cluster_mm, {0, 1000});
  fields.number("cluster_floor", flakes.cluster_floor, kUnitRange);
  fields.finish();
  if (flakes.colours.empty()) colours.fail("colour is an empty list; give at least one");
  if (flakes.tilt_floor > flakes.tilt_max)
    node.find("tilt_floor")->fail("tilt_floor is above tilt_max ({}); lower it", flakes.tilt_max);
  if (flakes.large_share > 0 && flakes.large_mm < 0.001)
    node.find("large_share")->fail("large_share needs large_mm, the width of the large flakes");
  return flakes;
}

GrainRecipe read_grain(Node& node) {
  Fields fields(node, "grain");
  GrainRecipe grain;
  fields.number("share", grain.share, kUnitRange);
  read_spread(fields, "tilt", grain.tilt, kAngle);
  fields.number("roughness", grain.roughness, kUnitRange);
  fields.number("metalness", grain.metalness, kUnitRange);
  fields.number("base_roughness", grain.base_roughness, kUnitRange);
  fields.number("base_metalness", grain.base_metalness, kUnitRange);
  fields.seed("seed", grain.seed);
  fields.finish();
  return grain;
}

Box as_rectangle(const Node& node) {
  const std::vector<double> edges = as_numbers(node, 4, {-16, 16}, "[u0, v0, u1, v1]");
  if (edges[0] >= edges[2] || edges[1] >= edges[3])
    node.fail("{} is empty; it must be [u0, v0, u1, v1], with u0 < u1 and v0 < v1", node.key);
  return {{edges[0], edges[1]}, {edges[2], edges[3]}};
}

void require_inside(const Node& node, const Box& inner, const Box& outer, std::string_view what) {
  Box both = outer.grown(1e-9);
  both.include(inner.low);
  both.include(inner.high);
  if (both == outer.grown(1e-9)) return;
  node.fail(
      "the rectangle [{:g}, {:g}, {:g}, {:g}] reaches outside {}, which is [{:g}, {:g}, {:g}, {:g}]; move it inside",
      inner.low[0], inner.low[1], inner.high[0], inner.high[1], what, outer.low[0], outer.low[1], outer.high[0],
      outer.high[1]);
}

// The keys that only a recipe's region has. Returns the region that it mirrors, if any.
const Node* read_contents(Fields& fields, RegionRecipe& recipe) {
  Node* flakes = fields.get("flakes");
  Node* grain = fields.get("grain");
  const Node* mirror = fields.get("mirror_of");
  if (flakes != nullptr && !is_off(*flakes)) recipe.flakes = read_flakes(*flakes);
  if (grain != nullptr && !is_off(*grain)) recipe.grain = read_grain(*grain);
  if ((recipe.flakes ? 1 : 0) + (recipe.grain ? 1 : 0) + (mirror != nullptr ? 1 : 0) > 1) {
    fields.node().fail("a region has one of flakes, grain and mirror_of; remove the others");
  }
  if (const Node* chain = fields.get("chain")) recipe.chain = as_choice(*chain, chains(), "chain").name;
  return mirror;
}

void link_mirror(const Node& name, bool has_rect, size_t index, MaterialSpec& spec) {
  std::vector<RegionRecipe>& contents = std::get<RecipeSource>(spec.source).contents;
  const RegionSpec& source = as_choice(name, spec.regions, "region");
  const size_t mirrored = contents[index].mirror_of.emplace(&source - spec.regions.data());
  if (!contents[mirrored].flakes)
    name.fail("'{}' has no flakes of its own to mirror; name a region that has", source.name);
  const Box& box = source.rect;
  if (!has_rect) spec.regions[index].rect = {{1 - box.high[0], box.low[1]}, {1 - box.low[0], box.high[1]}};
}

void check_place(const Node& node, size_t index, const MaterialSpec& spec) {
  // The game's constants may tile a texture; a window is where it lies.
  const bool confined = spec.recipe() != nullptr || spec.placement != MaterialSpec::Placement::kConstants;
  const RegionSpec& region = spec.regions[index];
  const Window& window = spec.window;
  const Node* rect = node.find("rect");
  const Box& box = region.rect;
  if (confined) require_inside(rect != nullptr ? *rect : node, box, window.uv, "the texture's window");
  if (region.measured && region.coverage.file)
    node.fail("a region with a coverage image is measured by it; remove measure");
  if (region.measured) require_inside(*node.find("measure"), *region.measured, box, "its region");
  if (spec.recipe() == nullptr) return;
  const double cluster_mm = spec.recipe()->contents[index].flakes.value_or(FlakeRecipe()).cluster_mm;
  if (cluster_mm > 0 && window.to_mm(box).area() / (cluster_mm * cluster_mm) > 2e7)
    node.fail("cluster_mm is too small for this region; raise it");
}

}  // namespace

void read_regions(Node& list, const Reading& reading, MaterialSpec& spec) {
  auto* recipe = std::get_if<RecipeSource>(&spec.source);
  if (!list.is_list() || list.items.empty())
    list.fail("regions must be a list of at least one, each starting with a dash");
  if (list.items.size() > kMostRegions)
    list.fail("there are {} regions, and the limit is {}", list.items.size(), kMostRegions);
  const Window& window = spec.window;
  std::vector<const Node*> mirrors;
  std::set<std::string> names;
  for (Node& node : list.items) {
    if (node.kind == Node::Kind::kEmpty) node.fail("a region is empty; remove its dash, or write its keys after that");
    Fields fields(node, "a region");
    RegionSpec& region = spec.regions.emplace_back();
    region.name = as_text(fields.text_or("name", "lid"));
    if (!names.insert(lower_case(region.name)).second)
      node.fail("two regions are called '{}'; rename one", region.name);
    Node* coverage = fields.get("coverage");
    if (coverage != nullptr) region.coverage = read_map_spec(*coverage, kMaskRole, reading);
    if (coverage != nullptr && !region.coverage.file) coverage->fail("coverage must name an image");
    const Node* rect = fields.get("rect");
    region.rect = rect != nullptr                                                       ? as_rectangle(*rect)
                  : coverage != nullptr || (recipe == nullptr && window.uv == kUnitBox) ? window.uv
                                                                                        : kLeftLid;
    if (const Node* part = fields.get("measure")) region.measured = as_rectangle(*part);
    mirrors.push_back(recipe != nullptr ? read_contents(fields, recipe->contents.emplace_back()) : nullptr);
    fields.finish();
  }
  size_t index = 0;
  for (const Node& node : list.items) {
    if (const Node* mirror = mirrors[index]) link_mirror(*mirror, node.find("rect") != nullptr, index, spec);
    check_place(node, index++, spec);
  }
}

}  // namespace glint
