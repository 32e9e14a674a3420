// The emissive accent ignores the light, so it is counted apart: alone, on black.
#include <atomic>

#include "sim/metrics/metrics.h"
#include "sim/pipeline/gbuffer.h"
#include "sim/pipeline/history.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

void measure_accent(const Shot& shot, MetricNames /*names*/, Figures& figures) {
  const Camera camera = shot.camera();
  const std::vector<Rect> tiles = shot.tiles(camera);
  std::atomic<size_t> samples = 0;
  std::atomic<size_t> glowing = 0;
  parallel_for(tiles.size(), [&](size_t index) {
    const MeasuredPixels measured(camera, tiles[index]);
    const std::vector<GBuffer> cycle = render_cycle(shot, camera, tiles[index]);
    std::vector<LitFrame> frames;
    for (const Vec2& jitter : shot.jitter()) {
      Image image(tiles[index].grown(shot.profile.filter_reach()), 3);
      for (Plane& plane : image.channels) plane.fill(plane.rect(), 0);
      add_accent(shot, camera, jitter, image);
      frames.push_back({std::move(image)});
    }
    show_cycle(shot, cycle, {}, frames);
    size_t count = 0;
    for (const LitFrame& frame : frames) {
      const Plane luminance = frame.image.luminance();
      measured.for_each([&](int x, int y) { count += luminance(x, y) > shot.threshold.luminance ? 1 : 0; });
    }
    glowing += count;
    samples += measured.count() * frames.size();
  });
  require_pixels(shot, samples);
  figures["stylised_accent_pct"] = 100 * static_cast<double>(glowing) / static_cast<double>(samples);
}

constexpr std::array<std::string_view, 1> kNames = {"stylised_accent_pct"};

}  // namespace

extern const MetricFamily kAccentMetrics = {kNames, measure_accent, plan_tiles};

}  // namespace glintsim
