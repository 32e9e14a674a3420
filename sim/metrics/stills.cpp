#include "sim/metrics/stills.h"

#include <cmath>
#include <deque>

#include "sim/core/call.h"
#include "sim/core/error.h"
#include "sim/core/parallel.h"
#include "sim/metrics/look.h"
#include "sim/metrics/luminance.h"
#include "sim/metrics/outline.h"
#include "sim/metrics/passes.h"
#include "sim/metrics/sparkle.h"
#include "sim/render/ready_pictures.h"

namespace glint {
namespace {

// Whole pictures are held for this many lights, or as many as fit these bytes. It changes no digit.
constexpr size_t kMostReadyLights = 15;
constexpr size_t kMostReadyBytes = size_t{192} << 20;

// Of one renderer.
struct Meters {
  const Renderer& renderer;
  SparkleMeter sparkle;
  LuminanceMeter luminance;
  std::optional<LookMeter> look;

  Meters(const Renderer& seen, unsigned reads, size_t tile_count)
      : renderer(seen), sparkle(seen, has(reads, kSparkleGroups)) {
    if (has(reads, kLook)) look.emplace(reads, tile_count, seen.camera().pixels().area());
  }
};

// The truth, if there is one, comes first.
struct Group {
  std::vector<Rect> tiles;
  std::deque<Meters> meters;
  std::atomic<size_t> pixel_count = 0;
  std::atomic<size_t> judged_count = 0;  // of those, the ones that are clear of the outline
  std::atomic<bool> is_lit = false;
};

void add_meters(const Comparands& compared, unsigned reads, Group& group) {
  group.tiles = compared.renderers[0]->tiles();
  if (compared.truth != nullptr) group.meters.emplace_back(*compared.truth, reads, group.tiles.size());
  for (const Renderer* renderer : compared.renderers) {
    if (renderer != compared.truth) group.meters.emplace_back(*renderer, reads, group.tiles.size());
  }
}

bool has_light(const Image& picture, const MeasuredPixels& measured) {
  bool found = false;
  measured.for_each_run([&](int x, int y, int count) {
    for (const Plane& plane : picture.channels)
      found = found || std::ranges::any_of(std::span(plane.at(x, y), count), [](float value) { return value > 0; });
  });
  return found;
}

void see_tile(Group& group, size_t tile, std::span<const Light> lights, const ReadyPictures& ready, unsigned reads,
              bool first_pass) {
  const Renderer& first = group.meters[0].renderer;
  const MeasuredPixels measured(first.camera(), group.tiles[tile]);
  if (measured.count() == 0) return;
  std::optional<Outline> outline;
  if (has(reads, kLook)) outline.emplace(first.camera(), measured.rect(), first.outline_reach(), look_reach(reads));
  const MeasuredPixels judged = outline ? outline->clear_of(measured) : measured;
  if (first_pass) group.pixel_count += measured.count();
  if (first_pass) group.judged_count += judged.count();
  std::vector<std::optional<Appearance>> truths(outline ? lights.size() : 0);
  for (Meters& own : group.meters) {
    const std::unique_ptr<Still> still = own.renderer.still(outline ? outline->drawn() : measured.rect(), &ready);
    if (has(reads, kSparkles)) own.sparkle.see(*still, measured, lights);
    if (has(reads, kLuminance)) own.luminance.see(*still, measured, lights);
    if (!own.look || !outline) continue;
    parallel_for(lights.size(), [&](size_t light) {
      Image picture = still->picture(lights[light]);
      if (own.renderer.is_truth() && !group.is_lit && has_light(picture, measured)) group.is_lit = true;
      outline->repeat_edges(picture);
      std::optional<Appearance> chain;
      const Appearance& seen = (truths[light] ? chain : truths[light]).emplace(picture, first.nits(), reads);
      own.look->see(tile, light, seen, truths[light].value(), judged);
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
  if (own.look && group.judged_count == 0) {
    throw InputError(
        "at {}, every pixel of the region `{}` is at the lid's outline, where its look cannot be judged; list only "
        "finer framings",
        describe(own.renderer.scale()), own.renderer.region_name());
  }
  if (own.look && !group.is_lit) {
    throw InputError(
        "no light reaches the region `{}`, so its look cannot be judged; the head faces −Z, so put a lamp on that side",
        own.renderer.region_name());
  }
  if (own.look && truth.look)
    own.look->read(*truth.look, group.judged_count, own.renderer.scene().lights.size(), figures);
  if (has(reads, kSparkles) && truth.renderer.is_truth()) {
    const double true_pct = truth.sparkle.share_pct(pixel_lights);
    figures["sparkle_kept_pct"] = true_pct > 0 ? 100 * (figures["sparkle_pct"] / true_pct) : NAN;
  }
  return figures;
}

size_t lights_per_pass(std::span<const Renderer* const> whole, unsigned reads) {
  size_t bytes = 0;
  for (const Renderer* renderer : whole) bytes += renderer->camera().pixels().area() * 3 * sizeof(float);
  if (bytes > 0) return std::clamp<size_t>(kMostReadyBytes / bytes, 1, kMostReadyLights);
  return has(reads, kSparkleGroups) ? kLightsPerPass : SIZE_MAX / 2;
}

}  // namespace

size_t count_judged_pixels(const Renderer& renderer) {
  const Camera& camera = renderer.camera();
  size_t count = 0;
  for (const Rect& tile : renderer.tiles())
    count += Outline(camera, tile, renderer.outline_reach(), 0).clear_of({camera, tile}).count();
  return count;
}

std::vector<std::vector<Figures>> measure_stills(std::span<const Comparands> groups, unsigned reads) {
  std::vector<std::vector<Figures>> figures;
  for (const Comparands& group : groups) figures.emplace_back(group.renderers.size());
  if (reads == 0) return figures;

  std::vector<Group> metered(groups.size());
  std::vector<const Renderer*> whole;
  std::vector<std::pair<Group*, size_t>> tiles;
  for (size_t i = 0; i < groups.size(); ++i) {
    Group& group = metered[i];
    add_meters(groups[i], reads, group);
    for (size_t tile = 0; tile < group.tiles.size(); ++tile) tiles.emplace_back(&group, tile);
    for (const Meters& own : group.meters) {
      if (own.renderer.has_one_picture()) whole.push_back(&own.renderer);
    }
  }
  const auto for_each_meter = [&](const auto& work) {
    for (Group& group : metered) {
      for (Meters& own : group.meters) work(group, own);
    }
  };
  for (size_t i = 0; has(reads, kSparkles) && i < metered.size(); ++i)
    parallel_for(metered[i].meters.size(),
                 [&](size_t index) { metered[i].meters[index].renderer.prepare_to_find_sparkles(); });
  const std::span<const Light> lights = groups[0].renderers[0]->scene().lights;
  const size_t per_pass = lights_per_pass(whole, reads);
  for (size_t first = 0; first < lights.size(); first += per_pass) {
    const std::span<const Light> pass = lights.subspan(first, std::min(per_pass, lights.size() - first));
    const TaskScope part(static_cast<double>(pass.size()) / static_cast<double>(lights.size()));
    const ReadyPictures pictures(whole, pass);
    for_each_meter([&](const Group& /*group*/, Meters& own) {
      if (own.look) own.look->start_pass(pass.size());
    });
    parallel_for(tiles.size(), [&](size_t i) {
      see_tile(*tiles[i].first, tiles[i].second, pass, pictures, reads, first == 0);
      report_progress(1);
    });
    for_each_meter([](const Group& group, Meters& own) {
      own.sparkle.end_pass();
      if (own.look) own.look->end_pass(group.judged_count);
    });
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
