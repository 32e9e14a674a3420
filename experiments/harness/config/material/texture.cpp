// A material's `texture`: its size, where it lies on the mesh, and how large that is.
#include <fmt/ranges.h>

#include "experiments/harness/config/material/readers.h"

namespace glint {
namespace {

using Placement = MaterialSpec::Placement;

void read_size(Fields& fields, MaterialSpec& spec) {
  Size& own = spec.size;
  if (spec.maps() != nullptr) {
    if (const Node* size = fields.get("size"))
      size->fail("a material of maps takes its size from their files; remove size");
    return;
  }
  Vec2 size = {static_cast<double>(own.width), static_cast<double>(own.height)};
  fields.numbers("size", size, {1, kMostTexelsPerSide}, "[width, height]");
  own = {static_cast<int>(size[0]), static_cast<int>(size[1])};
  if (own.width != size[0] || own.height != size[1]) fields.node().fail("size must be two whole numbers");
}

void read_window(Fields& fields, Box& uv) {
  const auto edges = fields.numbers_or("window", std::array{uv.low[0], uv.low[1], uv.high[0], uv.high[1]}, {-16, 16},
                                       "[u0, v0, u1, v1]");
  uv = {{edges[0], edges[1]}, {edges[2], edges[3]}};
  if (std::ranges::min(uv.extent()) < 1e-4)
    fields.node().fail("window must be [u0, v0, u1, v1], with u0 < u1 and v0 < v1");
}

// Of the two ways to give the scale, a setting or a swept value replaces the file's.
void drop_overridden_scale(Node& node) {
  const Node* width = node.find("width_mm");
  const Node* per_uv = node.find("mm_per_uv");
  if (width == nullptr || per_uv == nullptr) return;
  if ((width->layer == 0) == (per_uv->layer == 0)) width->fail("width_mm and mm_per_uv say the same thing; remove one");
  node.erase(width->layer < per_uv->layer ? "width_mm" : "mm_per_uv");
}

}  // namespace

void read_texture(Node& node, bool has_regions, MaterialSpec& spec) {
  drop_overridden_scale(node);
  Fields fields(node, "texture");
  read_size(fields, spec);
  Window& window = spec.window;
  const Size size = spec.size;
  const Node* width_mm = fields.get("width_mm");
  spec.scale_given = spec.maps() == nullptr || width_mm != nullptr || node.find("mm_per_uv") != nullptr;
  const Node* given_window = node.find("window");
  if (spec.placement == Placement::kConstants) {
    if (given_window != nullptr)
      given_window->fail("the window and the decal's UVScale or UVOffset say the same thing; remove one");
  } else if (spec.maps() == nullptr || given_window != nullptr) {
    read_window(fields, window.uv);
  } else {
    // Regions that come with nothing else are in the UVs of the published plate.
    if (spec.scale_given || !has_regions) window.uv = kUnitBox;
    if (!spec.scale_given) spec.placement = Placement::kAssumed;
  }
  const Vec2 span = {std::abs(window.uv.extent()[0]), std::abs(window.uv.extent()[1])};
  if (width_mm != nullptr) {
    const double across_mm = as_number(*width_mm, {0.01, 1e5});
    window.mm_per_uv = {across_mm / span[0], across_mm * size.height / size.width / span[1]};
  } else if (spec.scale_given) {
    fields.numbers("mm_per_uv", window.mm_per_uv, {0.01, 1e5}, "[along u, along v]");
  } else if (fields.get("mm_per_uv"); spec.placement == Placement::kAssumed && !has_regions) {
    // With nothing to go by, texels are as large as the published tables', so that levels compare with theirs.
    const Vec2 texel_mm = Window().texel_mm(Recipe().size);
    window.mm_per_uv = {texel_mm[0] * size.width, texel_mm[1] * size.height};
  }
  fields.get("window");
  fields.finish();
  constexpr double kLeastTexelMm = 0.002;
  if (const double texel_mm = window.texel_side_mm(size); texel_mm < kLeastTexelMm)
    node.fail("a texel is {:.2g} mm, and must be at least {}; check the window and the scale", texel_mm, kLeastTexelMm);
}

void lay_on_mesh(const Mesh& mesh, MaterialSpec& spec) {
  Window& window = spec.window;
  if (spec.maps() != nullptr && !spec.scale_given && spec.regions.empty() && window == Window()) window.uv = kUnitBox;
  Box used = spec.regions.empty() ? window.uv : kNoBox;
  for (const RegionSpec& region : spec.regions) {
    used.include(region.rect.low);
    used.include(region.rect.high);
  }
  const Vec2 measured = mesh.patch({used}).mm_per_uv;
  // A mesh's scale changes from place to place, so one that is this close is as good, and keeps a recipe's flakes.
  constexpr double kClose = 0.05;
  const auto differs = [&](int axis) { return std::abs(window.mm_per_uv[axis] / measured[axis] - 1) > kClose; };
  if (differs(0) || differs(1)) window.mm_per_uv = measured;
  spec.scale_given = true;
  spec.notes.push_back(fmt::format("{} is {:.0f} mm across, and gives the scale: {:.4g} mm for a unit of u and of v",
                                   mesh.name(), fmt::join(mesh.size_mm(), " × "),
                                   fmt::join(window.mm_per_uv, " and ")));
}

void migrate_material(Node& material) {
  const Node* format = material.find("format");
  if (format == nullptr || format->text != "1") return;
  material.put("format", format->derived(Node::Kind::kText, std::to_string(kFormatVersion)));
  // There, mm_per_uv alone kept the published window.
  Node* texture = material.find("texture");
  if (material.find("maps") == nullptr || texture == nullptr || texture->find("mm_per_uv") == nullptr ||
      texture->find("window") != nullptr)
    return;
  const Node* decal = material.find("decal");
  for (const char* key : {"uv_scale_x", "uv_scale_y", "uv_offset_x", "uv_offset_y"}) {
    if (decal != nullptr && decal->find(key) != nullptr) return;
  }
  Box published = Window().uv;
  Fields fields(*texture, "texture");
  read_window(fields, published);
}

}  // namespace glint
