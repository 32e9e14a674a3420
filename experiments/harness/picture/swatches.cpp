#include "experiments/harness/picture/swatches.h"

#include "experiments/harness/picture/display.h"
#include "experiments/harness/picture/stills.h"
#include "sim/core/names.h"

namespace glint {
namespace {

constexpr Vec2 kSwatchMm = {24, 12};
constexpr Size kMostSwatchPixels = {384, 192};

std::vector<Cell> shown_cells(const Job& job) {
  std::vector<Cell> cells;
  std::ranges::copy_if(job.cells, std::back_inserter(cells),
                       [&](const Cell& cell) { return cell.condition == 0 && cell.region == job.cells[0].region; });
  return cells;
}

}  // namespace

void add_swatch_needs(const Job& job, TexelNeeds& needs) {
  for (const Cell& cell : shown_cells(job)) {
    const Renderer renderer = job.renderer(cell, job.subject.material());
    renderer.add_needs(framed(renderer.camera(), kSwatchMm, kMostSwatchPixels), needs);
  }
}

Swatches render_swatches(const Job& job, ChainMaps& bakery, int width_pixels) {
  Swatches swatches;
  const size_t region = job.cells[0].region;
  swatches.caption = fmt::format(
      "At most the middle {} × {} mm of {}, region {}, under {}, after the temporal filter; the first seed and swept "
      "values.",
      kSwatchMm[0], kSwatchMm[1], job.subject.spec().name, job.subject.regions()[region].name,
      job.conditions[0].profile.name);
  for (const ChainSpec& chain : job.chains) swatches.chains.emplace_back(job.subject.chain_name(chain, region));
  const std::vector<Material>& materials = bakery.materials(job.conditions[0]);
  const Light light = light_to_show(job.conditions[0].setup.scene);
  for (const Cell& cell : shown_cells(job)) {
    const std::string scale = describe(cell.scale);
    auto row = std::ranges::find(swatches.rows, scale, [](const auto& own) { return own.first; });
    if (row == swatches.rows.end()) row = swatches.rows.emplace(row, scale, std::vector<ByteImage>(job.chains.size()));
    const Renderer renderer = job.renderer(cell, materials[cell.chain], Emission::kLightsAndAccent);
    const Rect rect = framed(renderer.camera(), kSwatchMm, kMostSwatchPixels);
    const int zoom = std::clamp((width_pixels + rect.width() / 2) / rect.width(), 1, 32);
    row->second[cell.chain] =
        to_display(render_stills(renderer, rect, {&light, 1})[0], Values::kLight, tone_curves()[0], zoom);
  }
  return swatches;
}

}  // namespace glint
