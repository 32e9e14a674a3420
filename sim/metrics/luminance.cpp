// Mean brightness before the filter.
#include <cmath>
#include <numeric>

#include "sim/metrics/metrics.h"
#include "sim/pipeline/gbuffer.h"
#include "sim/pipeline/lit_frame.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

// Pixels are added as integers, so that the sum does not depend on the tiling.
constexpr double kUnitsPerLuminance = 0x1p32;
__extension__ using Sum = __int128;

void measure_luminance(const Shot& shot, MetricNames /*names*/, Figures& figures) {
  const Camera camera = shot.camera();
  const std::vector<Rect> tiles = shot.tiles(camera);
  const std::vector<Vec2> jitter = shot.jitter();
  const auto image_count = static_cast<double>(shot.scene.lights.size() * jitter.size());
  std::vector<Sum> sums(tiles.size());
  std::vector<size_t> counts(tiles.size());
  parallel_for(tiles.size(), [&](size_t index) {
    const Rect tile = tiles[index];
    const MeasuredPixels measured(camera, tile);
    counts[index] = measured.count();
    if (measured.count() == 0) return;
    std::vector<double> totals(tile.area());
    for (const Vec2& shift : jitter) {  // one frame at a time stays in the cache
      const GBuffer gbuffer = render_gbuffer(shot, camera, tile, shift);
      for (const Light& light : shot.scene.lights) {
        const Plane luminance = mean_lit_luminance(shot, {&gbuffer, 1}, light, tile);
        for (int y = tile.y0; y < tile.y1; ++y) {
          double* total = &totals[tile.index(tile.x0, y)];
          std::transform(total, total + tile.width(), luminance.row(y), total, std::plus());
        }
      }
    }
    measured.for_each([&](int x, int y) {
      sums[index] += std::llround(totals[tile.index(x, y)] / image_count * kUnitsPerLuminance);
    });
  });
  const size_t pixels = std::reduce(counts.begin(), counts.end());
  require_pixels(shot, pixels);
  figures["mean_luminance"] =
      static_cast<double>(std::reduce(sums.begin(), sums.end())) / kUnitsPerLuminance / static_cast<double>(pixels);
}

constexpr std::array<std::string_view, 1> kNames = {"mean_luminance"};

}  // namespace

extern const MetricFamily kLuminanceMetrics = {kNames, measure_luminance, plan_tiles};

}  // namespace glintsim
