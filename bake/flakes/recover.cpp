#include "bake/flakes/recover.h"

#include <cmath>

#include "bake/flakes/bare_ground.h"
#include "bake/flakes/random.h"
#include "sim/core/error.h"
#include "sim/texture/median.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

constexpr double kWidestFlakeTexels = 64;
constexpr double kCellWidths = 10;  // flakes in touching cells of this many median widths make one patch
constexpr int kSurfaceChannels = kBlue - kRoughness + 1;
using SurfaceSums = std::array<double, kSurfaceChannels>;

Finish mean_finish(const SurfaceSums& sums, double weight) {
  const auto mean = [&](int channel) { return saturate(static_cast<float>(sums[channel - kRoughness] / weight)); };
  return {{mean(kRed), mean(kGreen), mean(kBlue)}, mean(kRoughness), mean(kMetalness)};
}

// Sums over a flake's texels, weighted by the mask.
struct Moments {
  double weight = 0;
  Vec2 position{};
  Vec3 products{};  // xx, xy, yy
  SurfaceSums surface{};
  SurfaceSums ground{};
  float strongest = 0;
  std::array<float, 2> normal{};  // of the texel with the most mask

  // The hexagon with the same area, centre and direction.
  Flake flake(double texel_mm2) const {
    Flake flake{.centre = {position[0] / weight, position[1] / weight},
                .normal = normal,
                .finish = mean_finish(surface, weight)};
    const double xx = products[0] / weight - flake.centre[0] * flake.centre[0] + texel_mm2 / 12;
    const double xy = products[1] / weight - flake.centre[0] * flake.centre[1];
    const double yy = products[2] / weight - flake.centre[1] * flake.centre[1] + texel_mm2 / 12;
    const double spread = std::hypot(xx - yy, 2 * xy);
    const double turn = std::atan2(2 * xy, xx - yy) / 2;
    flake.aspect = std::clamp(std::sqrt((xx + yy + spread) / (xx + yy - spread)), 1.0, 1.4);
    flake.axis = {static_cast<float>(std::cos(turn)), static_cast<float>(std::sin(turn))};
    flake.width_mm = std::sqrt(weight * texel_mm2 / flake.area_at(1));
    return flake;
  }
};

// Leaves each texel's flake in `owners`, counted from 1.
Buffer<Moments> measure_flakes(const Material& painted, const FlakeTexels& texels, const Maps& ground,
                               Buffer<int>& owners) {
  const Rect whole = Rect::of(painted.size);
  const Vec2 texel_mm = painted.window.texel_mm(painted.size);
  const Groups groups = texels.flakes();
  std::array<PlanePtr, kSurfaceChannels> surface;
  for (int c = 0; c < kSurfaceChannels; ++c) surface[c] = plane_of(painted.maps[kRoughness + c], painted.size, whole);
  Buffer<Moments> flakes(groups.count);
  const auto add = [&](int x, int y, Moments& flake) {
    const float mask = saturate((*texels.mask)(x, y));
    const Vec2 at = {(x + 0.5) * texel_mm[0], (y + 0.5) * texel_mm[1]};
    owners[whole.index(x, y)] = static_cast<int>(&flake - flakes.data()) + 1;
    flake.weight += mask;
    for (int axis = 0; axis < 2; ++axis) flake.position[axis] += mask * at[axis];
    for (int term = 0; term < 3; ++term) flake.products[term] += mask * at[term / 2] * at[(term + 1) / 2];
    for (int c = 0; c < kSurfaceChannels; ++c) {
      const MipChain& bare = ground[kRoughness + c];
      const float under = bare.is_constant() ? bare.constant : (*bare.levels[0])(x, y);
      flake.surface[c] += (*surface[c])(x, y) - (1 - mask) * under;
      flake.ground[c] += mask * under;
    }
    // A soft edge's normal is shortened, so of texels with as much mask, the one that leans most is the flake's.
    const float strength = mask + 1e-3F * texels.lean(x, y);
    if (strength <= flake.strongest) return;
    flake.strongest = strength;
    flake.normal = {(*texels.normal_x)(x, y), (*texels.normal_y)(x, y)};
  };
  for (size_t i = 0; i < texels.points.size(); ++i)
    add(texels.points[i].x, texels.points[i].y, flakes[groups.of_point[i]]);
  // A flake's soft edge holds a good part of its area.
  for (size_t i = 0; i < texels.points.size(); ++i) {
    const auto [column, row] = texels.points[i];
    const Rect around = Rect{column, row, column + 1, row + 1}.grown(1) & whole;
    around.for_each([&](int x, int y) {
      if ((*texels.mask)(x, y) > 0 && owners[whole.index(x, y)] == 0) add(x, y, flakes[groups.of_point[i]]);
    });
  }
  return flakes;
}

struct Found {
  Flake flake;
  Finish ground;
};

Patch make_patch(std::span<const Found> found, double cell_mm) {
  Box bounds = kNoBox;
  for (const Found& one : found) bounds.include(one.flake.centre);
  Patch patch{.mm = {bounds.grown(cell_mm / kCellWidths)}};
  const Vec2 extent = patch.mm.box.extent();
  const auto cells = [&](int axis) { return std::max(1, static_cast<int>(extent[axis] / cell_mm)); };
  Plane occupied(Rect::of({cells(0), cells(1)}), 0);
  std::array<SurfaceSums, 2> sums{};
  Buffer<float> widths_mm;
  double covered_mm2 = 0;
  double lean2 = 0;
  for (const auto& [flake, ground] : found) {
    const Vec2 part = patch.mm.box.fraction(flake.centre);
    float& cell = occupied(static_cast<int>(part[0] * cells(0)), static_cast<int>(part[1] * cells(1)));
    if (std::exchange(cell, 1.F) == 0) patch.area_mm2 += extent[0] * extent[1] / cells(0) / cells(1);
    const double area_mm2 = flake.area_at(flake.width_mm);
    covered_mm2 += area_mm2;
    lean2 += area_mm2 * (flake.normal[0] * flake.normal[0] + flake.normal[1] * flake.normal[1]);
    for (int c = 0; c < kSurfaceChannels; ++c) {
      sums[0][c] += area_mm2 * flake.finish[kRoughness + c];
      sums[1][c] += area_mm2 * ground[kRoughness + c];
    }
    widths_mm.push_back(static_cast<float>(flake.width_mm));
    patch.flakes.push_back(flake);
  }
  std::ranges::sort(patch.flakes, {}, &Flake::key);
  patch.mm.image = share(std::move(occupied));
  // A recipe's cover counts what overlaps hide, too.
  patch.cover = -std::log1p(-std::min(0.99, covered_mm2 / patch.area_mm2));
  patch.median_width_mm = median(std::move(widths_mm));
  patch.sheen = blurred_flakes(mean_finish(sums[0], covered_mm2), lean2 / covered_mm2);
  patch.pigment = mean_finish(sums[1], covered_mm2);
  return patch;
}

// Glitter seldom fills its texture, and its sheen must stay where it is.
std::vector<Patch> split_into_patches(std::span<const Found> found, const Vec2& extent_mm) {
  Buffer<float> widths_mm;
  for (const Found& one : found) widths_mm.push_back(static_cast<float>(one.flake.width_mm));
  const double cell_mm = kCellWidths * median(std::move(widths_mm));
  const auto cell_of = [&](const Found& one) {
    return Point{static_cast<int>(one.flake.centre[0] / cell_mm), static_cast<int>(one.flake.centre[1] / cell_mm)};
  };
  const Rect grid = Box{{}, extent_mm}.cells({cell_mm, cell_mm}).grown(1);
  Plane cells(grid, 0);
  for (const Found& one : found) cells(cell_of(one).x, cell_of(one).y) = 1;
  const Buffer<Point> occupied = points_at_least(cells, grid, 1);
  const Groups groups = find_groups(occupied);
  Buffer<int> group_of_cell(grid.area());
  for (size_t i = 0; i < occupied.size(); ++i)
    group_of_cell[grid.index(occupied[i].x, occupied[i].y)] = groups.of_point[i];
  std::vector<Buffer<Found>> members(groups.count);
  for (const Found& one : found) members[group_of_cell[grid.index(cell_of(one).x, cell_of(one).y)]].push_back(one);
  // Alone, a stray flake's budget would round to nothing at every level; together they keep their share.
  constexpr size_t kLeastMembers = 64;
  Buffer<Found> strays;
  std::vector<Patch> patches;
  for (const Buffer<Found>& group : members) {
    if (group.size() < kLeastMembers) strays.append_range(group);
    if (group.size() >= kLeastMembers) patches.push_back(make_patch(group, cell_mm));
  }
  if (!strays.empty()) patches.insert(patches.begin(), make_patch(strays, cell_mm));
  return patches;
}

std::optional<float> cut_out_alpha(const Material& painted, const FlakeTexels& texels, const MipChain& ground) {
  if (ground.is_constant()) return std::nullopt;
  const PlanePtr alpha = plane_of(painted.maps[kAlpha], painted.size, Rect::of(painted.size));
  Buffer<float> own;
  Buffer<float> under;
  for (const auto [x, y] : texels.points) {
    own.push_back((*alpha)(x, y));
    under.push_back((*ground.levels[0])(x, y));
  }
  const float of_flakes = median(std::move(own));
  return of_flakes > median(std::move(under)) + 0.1F ? std::optional(of_flakes) : std::nullopt;
}

[[noreturn]] void refuse(std::string_view cause) {
  throw InputError(
      "these maps have no separable flakes: {}. `nested` and `resolved` need groups of mask texels that each "
      "share one normal; check the mask's channel, or choose `fitted`, which takes any maps, or `box`",
      cause);
}

}  // namespace

Catalogue recover_catalogue(const Material& painted, const FlakeTexels& texels) {
  if (texels.points.empty()) refuse("no texel of level 0 has a mask of ½ or more and a tilt");
  Catalogue catalogue{painted.window, painted.size, bare_ground(painted, *texels.mask), {}};
  const Vec2 texel_mm = catalogue.texel_mm(0);
  catalogue.cut_out_alpha = cut_out_alpha(painted, texels, catalogue.ground[kAlpha]);
  RandomStream keys(0);
  Buffer<Found> found;
  double all_texels = 0;
  double flake_texels = 0;
  const Rect whole = Rect::of(painted.size);
  Buffer<int> owners(whole.area());
  Buffer<float> widths_mm = {0};
  for (const Moments& moments : measure_flakes(painted, texels, catalogue.ground, owners)) {
    widths_mm.push_back(static_cast<float>(moments.flake(texel_mm[0] * texel_mm[1]).width_mm));
    all_texels += moments.weight;
    if (moments.weight >
        std::max(kHexagonArea * kWidestFlakeTexels * kWidestFlakeTexels, static_cast<double>(whole.area()) / 64))
      continue;
    flake_texels += moments.weight;
    found.push_back({moments.flake(texel_mm[0] * texel_mm[1]), mean_finish(moments.ground, moments.weight)});
    found.back().flake.key = keys.uniform();
  }
  PaintedFlakes& look = catalogue.painted.emplace();
  for (int c = 0; c < kAlpha; ++c)
    look.top[c] = c == kMask ? texels.mask : plane_of(painted.maps[c], painted.size, whole);
  Plane widths(whole);
  for (int y = 0; y < whole.y1; ++y)
    std::transform(&owners[whole.index(0, y)], &owners[whole.index(0, y)] + whole.x1, widths.row(y),
                   [&](int owner) { return widths_mm[owner]; });
  look.widths_mm = share(std::move(widths));
  look.widest_mm = std::ranges::max(widths_mm);
  look.median_width_mm = median(std::move(widths_mm));
  if (found.empty() || (flake_texels < all_texels / 2 && all_texels > 0.95 * static_cast<double>(whole.area())))
    refuse("most of the mask is in large, smooth areas");
  catalogue.patches = split_into_patches(found, painted.window.texel_mm({1, 1}));
  const Patch& largest = *std::ranges::max_element(catalogue.patches, {}, &Patch::area_mm2);
  if (largest.cover > 0.7 && flake_texels < 2 * static_cast<double>(found.size()))
    refuse("each texel has a normal of its own, as in noise");
  return catalogue;
}

}  // namespace glint
