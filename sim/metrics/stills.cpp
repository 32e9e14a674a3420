#include "sim/metrics/stills.h"

#include <cmath>
#include <deque>

#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/metrics/look.h"
#include "sim/metrics/luminance.h"
#include "sim/metrics/passes.h"
#include "sim/metrics/sparkle.h"
#include "sim/render/truth.h"

namespace glint {
namespace {

// The truth's whole pictures are held for this many lights, or as many as fit these bytes. It changes no digit.
constexpr size_t kMostTruthLights = 15;
constexpr size_t kMostTruthBytes = size_t{192} << 20;

bool has(unsigned reads, Reads one) { return (reads & one) != 0; }

// Of one renderer.
struct Meters {
  const Renderer& renderer;
  SparkleMeter sparkle;
  LuminanceMeter luminance;
  std::optional<LookMeter> look;

  Meters(const Renderer& seen, unsigned reads, size_t tile_count)
      : renderer(seen), sparkle(seen, has(reads, kSparkleGroups)) {
    if (has(reads, kColours)) look.emplace(tile_count);
  }
};

// The truth, if there is one, comes first.
struct Group {
  std::vector<Rect> tiles;
  std::deque<Meters> meters;
  std::atomic<size_t> pixel_count = 0;
};

void see_tile(Group& group, size_t tile, std::span<const Light> lights, const TruthPictures& truths, unsigned reads,
              bool first_pass) {
  const Camera& camera = group.meters[0].renderer.camera();
  const MeasuredPixels measured(camera, group.tiles[tile]);
  if (measured.count() == 0) return;
  if (first_pass) group.pixel_count += measured.count();
  const Rect rect = group.tiles[tile].grown(has(reads, kColours) ? kBandsReach : 0) & camera.pixels();
  std::vector<Image> true_colours(has(reads, kColours) ? lights.size() : 0);
  for (Meters& own : group.meters) {
    const std::unique_ptr<Still> still = own.renderer.still(rect, &truths);
    if (has(reads, kSparkles)) own.sparkle.see(*still, measured, lights);
    if (has(reads, kLuminance)) own.luminance.see(*still, measured, lights);
    if (!own.look) continue;
    parallel_for(lights.size(), [&](size_t light) {
      Image colours = to_itp(still->picture(lights[light]), rect, own.renderer.nits());
      const bool is_truth = &own == &group.meters.front();
      own.look->see(tile, light, colours, is_truth ? colours : true_colours[light], measured);
      if (is_truth) true_colours[light] = std::move(colours);
    });
  }
}

Figures read_meters(const Meters& own, const Group& group, unsigned reads) {
  require_pixels(own.renderer, group.pixel_count);
  const size_t pixel_lights = group.pixel_count * own.renderer.scene().lights.size();
  Figures figures;
  if (has(reads, kSparkles)) own.sparkle.read(pixel_lights, figures);
  if (has(reads, kLuminance)) own.luminance.read(pixel_lights * own.renderer.frame_count(), figures);
  const Meters& truth = group.meters[0];
  if (own.look && truth.look) own.look->read(*truth.look, pixel_lights, figures);
  if (has(reads, kSparkles) && truth.renderer.is_truth()) {
    const double true_pct = truth.sparkle.share_pct(pixel_lights);
    figures["sparkle_kept_pct"] = true_pct > 0 ? 100 * (figures["sparkle_pct"] / true_pct) : NAN;
  }
  return figures;
}

size_t lights_per_pass(std::span<const Renderer* const> truths, unsigned reads) {
  size_t bytes = 0;
  for (const Renderer* truth : truths) bytes += truth->camera().pixels().area() * 3 * sizeof(float);
  if (bytes > 0) return std::clamp<size_t>(kMostTruthBytes / bytes, 1, kMostTruthLights);
  return has(reads, kSparkleGroups) ? kLightsPerPass : SIZE_MAX / 2;
}

}  // namespace

std::vector<std::vector<Figures>> measure_stills(std::span<const Comparands> groups, unsigned reads) {
  std::vector<std::vector<Figures>> figures;
  for (const Comparands& group : groups) figures.emplace_back(group.renderers.size());
  if (reads == 0) return figures;

  std::vector<Group> metered(groups.size());
  std::vector<const Renderer*> truths;
  std::vector<std::pair<Group*, size_t>> tiles;
  for (size_t i = 0; i < groups.size(); ++i) {
    Group& group = metered[i];
    group.tiles = groups[i].renderers[0]->tiles();
    for (size_t tile = 0; tile < group.tiles.size(); ++tile) tiles.emplace_back(&group, tile);
    if (groups[i].truth != nullptr)
      group.meters.emplace_back(*truths.emplace_back(groups[i].truth), reads, group.tiles.size());
    for (const Renderer* renderer : groups[i].renderers) {
      if (renderer != groups[i].truth) group.meters.emplace_back(*renderer, reads, group.tiles.size());
    }
  }
  for (size_t i = 0; has(reads, kSparkles) && i < metered.size(); ++i)
    parallel_for(metered[i].meters.size(),
                 [&](size_t index) { metered[i].meters[index].renderer.prepare_to_find_sparkles(); });
  const std::span<const Light> lights = groups[0].renderers[0]->scene().lights;
  const size_t per_pass = lights_per_pass(truths, reads);
  for (size_t first = 0; first < lights.size(); first += per_pass) {
    const std::span<const Light> pass = lights.subspan(first, std::min(per_pass, lights.size() - first));
    const TaskScope part(static_cast<double>(pass.size()) / static_cast<double>(lights.size()));
    const TruthPictures pictures(truths, pass);
    parallel_for(tiles.size(), [&](size_t i) {
      see_tile(*tiles[i].first, tiles[i].second, pass, pictures, reads, first == 0);
      report_progress(1);
    });
    for (Group& group : metered) {
      for (Meters& own : group.meters) {
        own.sparkle.end_pass();
        if (own.look) own.look->end_pass();
      }
    }
  }
  for (size_t i = 0; i < groups.size(); ++i) {
    for (const Meters& own : metered[i].meters) {
      const auto place = std::ranges::find(groups[i].renderers, &own.renderer);
      if (place != groups[i].renderers.end())
        figures[i][place - groups[i].renderers.begin()] = read_meters(own, metered[i], reads);
    }
  }
  return figures;
}

}  // namespace glint
