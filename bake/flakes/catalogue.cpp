#include "bake/flakes/catalogue.h"

#include <cmath>

#include "bake/flakes/random.h"
#include "sim/core/parallel.h"

namespace glint {
namespace {

double ease(double t) { return t * t * (3 - 2 * t); }

// Moves flakes, by rejection, until their density follows a value-noise envelope.
void cluster(const FlakeRecipe& recipe, const Box& mm, RandomStream& stream, Buffer<Flake>& flakes) {
  constexpr int kMostTries = 64;
  const auto cells = [&](int axis) { return static_cast<size_t>(mm.extent()[axis] / recipe.cluster_mm) + 2; };
  const size_t columns = cells(0);
  Buffer<double> lattice(columns * cells(1));
  for (double& value : lattice) value = stream.uniform();
  for (Flake& flake : flakes) {
    for (int tries = 0; tries < kMostTries; ++tries) {
      Vec2 cell{};
      const double s = ease(std::modf((flake.centre[0] - mm.low[0]) / recipe.cluster_mm, cell.data()));
      const double t = ease(std::modf((flake.centre[1] - mm.low[1]) / recipe.cluster_mm, &cell[1]));
      const double* at = &lattice[static_cast<size_t>(cell[1]) * columns + static_cast<size_t>(cell[0])];
      const double noise = std::lerp(std::lerp(at[0], at[columns], t), std::lerp(at[1], at[columns + 1], t), s);
      if (stream.uniform() < std::lerp(recipe.cluster_floor, 1.0, ease(std::clamp((noise - 0.22) / 0.5, 0.0, 1.0))))
        break;
      flake.centre = mm.lerp({stream.uniform(), stream.uniform()});
    }
  }
}

std::array<float, 2> polar(double length, double angle) {
  return {static_cast<float>(length * std::cos(angle)), static_cast<float>(length * std::sin(angle))};
}

// Keys are uniform, so buckets leave little to sort.
Buffer<Flake> sorted_by_key(const Buffer<Flake>& flakes) {
  const auto bucket = [&](const Flake& flake) {
    return static_cast<size_t>(flake.key * static_cast<double>(flakes.size()));
  };
  Buffer<uint32_t> starts(flakes.size() + 2);
  for (const Flake& flake : flakes) ++starts[bucket(flake) + 1];
  for (size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
  Buffer<Flake> sorted(flakes.size());
  for (const Flake& flake : flakes) sorted[starts[bucket(flake)]++] = flake;
  for (size_t i = 1; i < sorted.size(); ++i) {
    for (size_t j = i; j > 0 && sorted[j].key < sorted[j - 1].key; --j) std::swap(sorted[j], sorted[j - 1]);
  }
  return sorted;
}

// One whole column after another: the order of the draws is part of the model.
Buffer<Flake> draw_flakes(const FlakeRecipe& recipe, const Box& mm) {
  RandomStream stream(recipe.seed);
  Buffer<Flake> flakes(stream.poisson(expected_flakes(recipe, mm.area())));
  Buffer<double> tilts(flakes.size());
  for (double& tilt : tilts) tilt = recipe.tilt_floor + recipe.tilt_sigma * std::abs(stream.normal());
  for (double& tilt : tilts) {
    const double spare = stream.between(recipe.tilt_floor, recipe.tilt_max);
    if (tilt > recipe.tilt_max) tilt = spare;
  }
  for (size_t i = 0; i < flakes.size(); ++i)
    flakes[i].normal = polar(std::sin(radians(tilts[i])), stream.between(0, 2 * kPi));
  for (int axis = 0; axis < 2; ++axis) {
    for (Flake& flake : flakes) flake.centre[axis] = stream.between(mm.low[axis], mm.high[axis]);
  }
  for (Flake& flake : flakes) flake.width_mm = recipe.width_mm * std::exp(recipe.width_sigma * stream.normal());
  for (Flake& flake : flakes) flake.axis = polar(1, stream.between(0, kPi));
  for (Flake& flake : flakes) flake.aspect = stream.between(1, 1.4);
  for (Flake& flake : flakes) flake.key = stream.uniform();
  const auto draw = [&](const Spread& spread) {
    return static_cast<float>(spread.high ? stream.between(spread.low, *spread.high) : spread.low);
  };
  for (Flake& flake : flakes) flake.finish.roughness = draw(recipe.roughness);
  for (Flake& flake : flakes) flake.finish.metalness = draw(recipe.metalness);
  for (Flake& flake : flakes) {
    const bool is_large = recipe.large_share > 0 && stream.uniform() < recipe.large_share;
    if (is_large) flake.width_mm *= recipe.large_mm / recipe.width_mm;
    flake.meant_wide = (is_large ? recipe.large_mm : recipe.width_mm) > recipe.cap_mm / 2;
  }
  if (recipe.cluster_mm > 0) cluster(recipe, mm, stream, flakes);
  for (Flake& flake : flakes) {
    flake.finish.colour =
        recipe.colours[static_cast<size_t>(stream.uniform() * static_cast<double>(recipe.colours.size()))];
  }
  return sorted_by_key(flakes);
}

// E[sin² tilt]: the half-normal's mass in each step of tilt, and an even share of what it has past the maximum.
double tilt_variance(const FlakeRecipe& recipe) {
  constexpr int kSteps = 512;
  const double step = (recipe.tilt_max - recipe.tilt_floor) / kSteps;
  const auto below = [&](int steps) {
    return std::erf(steps * step / (std::max(recipe.tilt_sigma, 1e-9) * std::numbers::sqrt2));
  };
  const double spare = (1 - below(kSteps)) / kSteps;
  double variance = 0;
  double before = 0;
  for (int i = 0; i < kSteps; ++i) {
    const double after = below(i + 1);
    variance += (after - before + spare) * std::pow(std::sin(radians(recipe.tilt_floor + (i + 0.5) * step)), 2);
    before = after;
  }
  return variance;
}

void fill_with_flakes(const FlakeRecipe& recipe, Patch& patch) {
  patch.flakes = draw_flakes(recipe, patch.mm.box);
  patch.cover = recipe.cover;
  patch.median_width_mm = recipe.width_mm;
  patch.retention = recipe.retention;
  patch.cap_mm = recipe.cap_mm;
  patch.area_mm2 = patch.mm.box.area();
  if (patch.mm.image && !patch.flakes.empty()) {
    const auto before = static_cast<double>(patch.flakes.size());
    std::erase_if(patch.flakes, [&](const Flake& flake) { return patch.mm.coverage(flake.centre) <= 0; });
    patch.area_mm2 *= static_cast<double>(patch.flakes.size()) / before;
  }
  for (const Flake& flake : patch.flakes) patch.widest_mm = std::max(patch.widest_mm, flake.width_mm);
  Finish mean = {{}, static_cast<float>(recipe.roughness.mean()), static_cast<float>(recipe.metalness.mean())};
  for (const Rgb& colour : recipe.colours) {
    for (int c = 0; c < 3; ++c) mean.colour[c] += colour[c] / static_cast<float>(recipe.colours.size());
  }
  patch.sheen = blurred_flakes(mean, tilt_variance(recipe));
}

Patch mirrored(Patch patch, const Patch& own, const Window& window) {
  const double axis_mm = window.to_mm({{0.5, 0}, {}}).low[0];
  for (Flake& flake : patch.flakes) {
    flake.centre[0] = 2 * axis_mm - flake.centre[0];
    flake.axis[1] = -flake.axis[1];
    flake.normal[0] = -flake.normal[0];
  }
  patch.mm = own.mm;
  patch.chain = own.chain;
  return patch;
}

}  // namespace

double expected_flakes(const FlakeRecipe& recipe, double area_mm2) {
  const double square = std::lerp(std::pow(recipe.width_mm, 2), std::pow(recipe.large_mm, 2), recipe.large_share);
  return recipe.cover * area_mm2 / (1.2 * kHexagonArea * square * std::exp(2 * std::pow(recipe.width_sigma, 2)));
}

double expected_flakes(const Recipe& recipe) {
  double count = 0;
  for (const RegionRecipe& region : recipe.regions) {
    const RegionRecipe& source = region.mirror_of ? recipe.regions[*region.mirror_of] : region;
    if (source.flakes) count += expected_flakes(*source.flakes, recipe.window.to_mm(source.uv.box).area());
  }
  return count;
}

Finish blurred_flakes(const Finish& mean, double tilt_variance) {
  return {mean.colour, static_cast<float>(std::pow(std::pow(mean.roughness, 4) + tilt_variance, 0.25)), mean.metalness};
}

Catalogue draw_catalogue(const Recipe& recipe) {
  Catalogue catalogue{recipe.window, recipe.size, recipe.pigment.maps(), std::vector<Patch>(recipe.regions.size())};
  std::vector<Patch>& patches = catalogue.patches;
  parallel_for(patches.size(), [&](size_t i) {
    const RegionRecipe& region = recipe.regions[i];
    patches[i] = {.mm = {recipe.window.to_mm(region.uv.box), region.uv.image},
                  .pigment = recipe.pigment,
                  .grain = region.grain,
                  .chain = region.chain};
    if (region.flakes) fill_with_flakes(*region.flakes, patches[i]);
  });
  for (size_t i = 0; i < patches.size(); ++i) {
    if (const auto source = recipe.regions[i].mirror_of)
      patches[i] = mirrored(patches[*source], patches[i], recipe.window);
  }
  return catalogue;
}

}  // namespace glint
