// The emissive accent ignores the light, so it is counted apart: alone, on black.
#include "sim/core/parallel.h"
#include "sim/metrics/passes.h"
#include "sim/metrics/sparkle.h"

namespace glint {
namespace {

void measure_accent(const Renderer& lit, MetricNames /*names*/, Figures& figures) {
  const Renderer renderer = lit.showing(Emission::kAccent);
  const std::vector<Rect> tiles = renderer.tiles();
  const Light unused;
  SparkleMeter meter(renderer, false);
  std::atomic<size_t> pixels = 0;
  parallel_for(tiles.size(), [&](size_t tile) {
    const MeasuredPixels measured(renderer.camera(), tiles[tile]);
    pixels += measured.count();
    meter.see(*renderer.still(tiles[tile]), measured, {&unused, 1});
  });
  require_pixels(renderer, pixels);
  figures["stylised_accent_pct"] = meter.share_pct(pixels);
}

}  // namespace

extern const MetricPass kAccentPass = {measure_accent};

}  // namespace glint
