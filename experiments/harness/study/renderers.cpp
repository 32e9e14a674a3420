#include "experiments/harness/study/renderers.h"

#include "sim/core/error.h"

namespace glint {
namespace {

constexpr double kMostPixels = 4e9;  // in one cell's image

Renderer make_renderer(const LoadedMaterial& loaded, const Cell& cell, const Material& maps, bool as_truth,
                       Emission emission) {
  const Setup& setup = *cell.setup;
  Renderer renderer({maps,
                     setup.profile,
                     setup.scene,
                     cell.part ? Shape{*cell.part} : loaded.measured(cell.region),
                     cell.scale,
                     threshold_of(loaded, setup),
                     {.skip = setup.skip},
                     as_truth,
                     cell.region_name()},
                    emission);
  if (const auto pixels = static_cast<double>(renderer.camera().pixels().area()); pixels > kMostPixels) {
    throw InputError("{} at {} is {:.2g} pixels, and the limit is {:.0g}; measure a smaller region",
                     cell.material->name, describe(cell.scale), pixels, kMostPixels);
  }
  return renderer;
}

}  // namespace

Threshold threshold_of(const LoadedMaterial& loaded, const Setup& setup) {
  return find_threshold(loaded.pigment(), loaded.material().decal, setup.profile.lighting, setup.scene.lights)
      .or_given(setup.threshold);
}

Renderer renderer_of(const LoadedMaterial& loaded, const Cell& cell, const Material& maps, Emission emission) {
  return make_renderer(loaded, cell, maps, cell.is_truth(), emission);
}

Renderer truth_of(const LoadedMaterial& loaded, const Cell& cell, const Material& source, Emission emission) {
  return make_renderer(loaded, cell, source, true, emission);
}

}  // namespace glint
