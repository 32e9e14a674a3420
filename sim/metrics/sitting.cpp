#include "sim/metrics/sitting.h"

#include <cmath>
#include <deque>

#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/metrics/family.h"
#include "sim/metrics/look.h"
#include "sim/metrics/luminance.h"
#include "sim/metrics/sparkle.h"
#include "sim/render/truth.h"

namespace glint {
namespace {

// The truth's whole pictures are held for this many lights, or as many as fit these bytes. It changes no digit.
constexpr size_t kMostTruthLights = 15;
constexpr size_t kMostTruthBytes = size_t{192} << 20;

// The meters of one renderer.
struct Sitter {
  const Renderer& renderer;
  SparkleMeter sparkle;
  LuminanceMeter luminance;
  std::optional<LookMeter> look;

  Sitter(const Renderer& own, const Wanted& wanted, size_t tile_count) : renderer(own), sparkle(own, wanted.groups) {
    if (wanted.look) look.emplace(tile_count);
  }
};

// The truth, if there is one, comes first.
struct Group {
  std::vector<Rect> tiles;
  std::deque<Sitter> sitters;
  std::atomic<size_t> pixel_count = 0;
};

void see_tile(Group& group, size_t tile, std::span<const Light> lights, const TruthPictures& truths,
              const Wanted& wanted, bool first_pass) {
  const Camera& camera = group.sitters[0].renderer.camera();
  const MeasuredPixels measured(camera, group.tiles[tile]);
  if (measured.count() == 0) return;
  if (first_pass) group.pixel_count += measured.count();
  const Rect rect = group.tiles[tile].grown(wanted.look ? kBandsReach : 0) & camera.pixels();
  std::vector<Image> true_colours(wanted.look ? lights.size() : 0);
  for (Sitter& sitter : group.sitters) {
    const std::unique_ptr<Still> still = sitter.renderer.still(rect, &truths);
    if (wanted.sparkle) sitter.sparkle.see(*still, measured, lights);
    if (wanted.luminance) sitter.luminance.see(*still, measured, lights);
    if (!sitter.look) continue;
    parallel_for(lights.size(), [&](size_t light) {
      Image colours = to_itp(still->picture(lights[light]), rect, sitter.renderer.nits());
      const bool is_truth = &sitter == &group.sitters.front();
      sitter.look->see(tile, light, colours, is_truth ? colours : true_colours[light], measured);
      if (is_truth) true_colours[light] = std::move(colours);
    });
  }
}

Figures read_meters(const Sitter& sitter, const Group& group, const Wanted& wanted) {
  require_pixels(sitter.renderer, group.pixel_count);
  const size_t pixel_lights = group.pixel_count * sitter.renderer.scene().lights.size();
  Figures figures;
  if (wanted.sparkle) sitter.sparkle.read(pixel_lights, figures);
  if (wanted.luminance) sitter.luminance.read(pixel_lights * sitter.renderer.frame_count(), figures);
  const Sitter& truth = group.sitters[0];
  if (sitter.look && truth.look) sitter.look->read(*truth.look, pixel_lights, figures);
  if (wanted.sparkle && truth.renderer.is_truth()) {
    const double true_pct = truth.sparkle.share_pct(pixel_lights);
    figures["sparkle_kept_pct"] = true_pct > 0 ? 100 * (figures["sparkle_pct"] / true_pct) : NAN;
  }
  return figures;
}

size_t lights_per_pass(std::span<const Renderer* const> truths, const Wanted& wanted) {
  size_t bytes = 0;
  for (const Renderer* truth : truths) bytes += truth->camera().pixels().area() * 3 * sizeof(float);
  if (bytes > 0) return std::clamp<size_t>(kMostTruthBytes / bytes, 1, kMostTruthLights);
  return wanted.groups ? kLightsPerPass : SIZE_MAX / 2;
}

}  // namespace

std::vector<std::vector<Figures>> measure_stills(std::span<const Comparands> groups, const Wanted& wanted) {
  std::vector<std::vector<Figures>> figures;
  for (const Comparands& group : groups) figures.emplace_back(group.renderers.size());
  if (!wanted.sparkle && !wanted.luminance && !wanted.look) return figures;

  std::vector<Group> seated(groups.size());
  std::vector<const Renderer*> truths;
  std::vector<std::pair<Group*, size_t>> tiles;
  for (size_t i = 0; i < groups.size(); ++i) {
    Group& group = seated[i];
    group.tiles = groups[i].renderers[0]->tiles();
    for (size_t tile = 0; tile < group.tiles.size(); ++tile) tiles.emplace_back(&group, tile);
    if (groups[i].truth != nullptr)
      group.sitters.emplace_back(*truths.emplace_back(groups[i].truth), wanted, group.tiles.size());
    for (const Renderer* renderer : groups[i].renderers) {
      if (renderer != groups[i].truth) group.sitters.emplace_back(*renderer, wanted, group.tiles.size());
    }
  }
  for (size_t i = 0; wanted.sparkle && i < seated.size(); ++i)
    parallel_for(seated[i].sitters.size(),
                 [&](size_t own) { seated[i].sitters[own].renderer.prepare_to_find_sparkles(); });
  const std::span<const Light> lights = groups[0].renderers[0]->scene().lights;
  const size_t per_pass = lights_per_pass(truths, wanted);
  for (size_t first = 0; first < lights.size(); first += per_pass) {
    const std::span<const Light> pass = lights.subspan(first, std::min(per_pass, lights.size() - first));
    const TaskScope part(static_cast<double>(pass.size()) / static_cast<double>(lights.size()));
    const TruthPictures pictures(truths, pass);
    parallel_for(tiles.size(), [&](size_t i) {
      see_tile(*tiles[i].first, tiles[i].second, pass, pictures, wanted, first == 0);
      report_progress(1);
    });
    for (Group& group : seated) {
      for (Sitter& sitter : group.sitters) {
        sitter.sparkle.end_pass();
        if (sitter.look) sitter.look->end_pass();
      }
    }
  }
  for (size_t i = 0; i < groups.size(); ++i) {
    for (const Sitter& sitter : seated[i].sitters) {
      const auto place = std::ranges::find(groups[i].renderers, &sitter.renderer);
      if (place != groups[i].renderers.end())
        figures[i][place - groups[i].renderers.begin()] = read_meters(sitter, seated[i], wanted);
    }
  }
  return figures;
}

}  // namespace glint
