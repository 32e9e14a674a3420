#include "experiments/harness/picture/swatches.h"

#include "experiments/harness/picture/display.h"
#include "experiments/harness/picture/stills.h"
#include "experiments/harness/study/renderers.h"

namespace glint {
namespace {

constexpr Vec2 kSwatchMm = {24, 12};
constexpr Size kMostSwatchPixels = {384, 192};

// A picture of a motion is its last frame.
Renderer renderer_to_show(const LoadedMaterial& loaded, const Cell& cell, const Material& maps) {
  const Renderer still = renderer_of(loaded, cell, maps, Emission::kLightsAndAccent);
  return still.scene().motion.moves() && !cell.scale.by_level() ? still.at_last_frame() : still;
}

}  // namespace

void add_swatch_needs(const LoadedMaterial& loaded, std::span<const Cell> cells, TexelNeeds& needs) {
  for (const Cell& cell : cells) {
    const Renderer renderer = renderer_to_show(loaded, cell, loaded.material());
    renderer.add_needs(framed(renderer.camera(), kSwatchMm, kMostSwatchPixels), needs);
  }
}

Swatches render_swatches(std::span<const Cell> cells, ChainMaps& maps, int width_pixels) {
  const Cell& first = cells[0];
  Swatches swatches;
  swatches.caption = fmt::format(
      "At most the middle {} × {} mm of {}, region {}, under {}, after the temporal filter; the first seed and swept "
      "values.",
      kSwatchMm[0], kSwatchMm[1], first.material->name, first.region_name(),
      first.setup->profile.name + (first.setup->condition.name.empty() ? "" : " and " + first.setup->condition.name));
  std::map<const ChainSpec*, size_t> columns;
  for (const Cell& cell : cells) {
    if (columns.try_emplace(cell.chain.get(), columns.size()).second) swatches.chains.emplace_back(cell.chain_name());
  }
  const Light light = light_to_show(*first.setup);
  for (const Cell& cell : cells) {
    const std::string scale = describe(cell.scale);
    auto row = std::ranges::find(swatches.rows, scale, [](const auto& own) { return own.first; });
    if (row == swatches.rows.end()) row = swatches.rows.emplace(row, scale, std::vector<ByteImage>(columns.size()));
    const Renderer renderer = renderer_to_show(maps.loaded(), cell, maps.of(cell));
    const Rect rect = framed(renderer.camera(), kSwatchMm, kMostSwatchPixels);
    const int zoom = std::clamp((width_pixels + rect.width() / 2) / rect.width(), 1, 32);
    row->second[columns[cell.chain.get()]] =
        zoomed(to_display(render_stills(renderer, rect, {&light, 1})[0], Quantity::kLight, tone_curves()[0]), zoom);
  }
  return swatches;
}

}  // namespace glint
