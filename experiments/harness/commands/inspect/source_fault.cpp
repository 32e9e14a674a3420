#include "experiments/harness/commands/inspect/source_fault.h"

#include "experiments/harness/study/measuring.h"
#include "experiments/harness/study/renderers.h"

namespace glint {
namespace {

constexpr double kCloseUpMm = 0.125;
// A threshold that leaves less than this share of the sparkle is the trouble.
constexpr double kLeastShareCounted = 0.1;

Cell with_threshold(Cell cell, float luminance) {
  Setup setup = *cell.setup;
  setup.threshold = luminance;
  cell.setup = std::make_shared<const Setup>(std::move(setup));
  return cell;
}

std::string describe_high_threshold(const Setup& setup, const Threshold& own, float usual) {
  if (setup.threshold)
    return fmt::format("the threshold of {:.3g} that was set is above nearly all of the flakes; the usual is {:.3g}",
                       own.luminance, usual);
  return fmt::format(
      "the pigment is so glossy (roughness {:.2f}, metalness {:.2f}) that it lifts the threshold from {:.4g} to "
      "{:.4g}; "
      "make the pigment rougher, or set a `threshold`",
      own.pigment.roughness, own.pigment.metalness, usual, own.luminance);
}

std::string describe_dullness(const MaterialSpec& spec) {
  if (spec.maps() != nullptr && !spec.maps()->roughness.given() && !spec.maps()->metalness.given())
    return "there is no roughness or metalness map, so these figures are not your material's; inspect its whole folder";
  if (spec.decal.normal_alpha == 0 || spec.decal.surface_alpha == 0)
    return "the decal's NormalAlpha or RoughnessMetalnessAlpha is 0, so the flakes cannot sparkle; set both to 1";
  return "level 0 has no sparkle, even to an ideal camera; check the normal map, the mask and the roughness";
}

}  // namespace

Cell source_cell(Cell cell) {
  Setup setup = *cell.setup;
  setup.profile = setup.fit_profile();
  setup.scene = {{}, setup.scene.lid, light_rings(std::array{10.0, 25.0, 45.0}, 4), {}};
  cell.setup = std::make_shared<const Setup>(std::move(setup));
  cell.chain = std::make_shared<const ChainSpec>(ChainSpec::truth());
  cell.metrics = std::make_shared<const std::vector<std::string>>(1, "sparkle_pct");
  cell.scale = {.mm_per_pixel = kCloseUpMm};
  return cell;
}

std::optional<SourceFault> find_source_fault(Cell source, const Focus& focus, ChainMaps& maps) {
  source.region = focus.region;
  source.part = focus.part;
  const Setup& setup = *source.setup;
  const Threshold own = threshold_of(maps.loaded(), setup);
  const float usual = find_threshold(matt(own.pigment), {}, setup.profile.lighting).luminance;
  std::vector<Cell> cells = {source};
  if (usual < own.luminance) cells.push_back(with_threshold(source, usual));
  const std::vector<Values> sparkle_pct = measure_cells(cells, maps);
  if (sparkle_pct.front()[0] < kLeastShareCounted * sparkle_pct.back()[0])
    return SourceFault{describe_high_threshold(setup, own, usual), true};
  // Flakes that the decal leaves flat still mirror a light at the camera.
  if (sparkle_pct.front()[0] > 0 && source.material->decal.normal_alpha != 0) return std::nullopt;
  return SourceFault{describe_dullness(*source.material)};
}

}  // namespace glint
