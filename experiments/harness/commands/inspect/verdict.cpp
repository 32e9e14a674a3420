#include "experiments/harness/commands/inspect/verdict.h"

#include <cmath>

#include "sim/metrics/metrics.h"
#include "sim/texture/flake_texels.h"

namespace glint {
namespace {

enum Look : std::uint8_t { kKept, kGrain, kColour };

// The gate that the manual recommends.
constexpr double kLeastKeptPct = 60;
constexpr double kMostKeptPct = 150;
constexpr double kMostGrainPct = 30;
constexpr double kMostColourError = 4;

bool looks_right(const Cell& cell) {
  return cell.values[kGrain] <= kMostGrainPct && cell.values[kColour] <= kMostColourError;
}

bool sparkles_right(const Cell& cell) {
  return !(cell.values[kKept] < kLeastKeptPct || cell.values[kKept] > kMostKeptPct);
}

std::string kept_text(const Cell& cell) {
  return std::isnan(cell.values[kKept]) ? "has none to keep" : fmt::format("keeps {:.0f} %", cell.values[kKept]);
}

}  // namespace

Experiment asking_for_looks(Experiment experiment, std::span<const double> framings_mm) {
  experiment.scales.clear();
  for (const double mm_per_pixel : framings_mm) experiment.scales.push_back({.mm_per_pixel = mm_per_pixel});
  experiment.all_levels = experiment.default_scales = experiment.default_metrics = false;
  experiment.metrics = {"sparkle_kept_pct", "grain_error_pct", "colour_error", "pixel_error"};
  return experiment;
}

void focus_on_glitter(Job& job, const Material& source) {
  constexpr Vec2 kMostMm = {90, 30};
  constexpr int kMostPlacesPerSide = 4;
  const Window& window = source.window;
  std::tuple<size_t, size_t, Box> best = {0, 0, job.subject.regions()[0].uv.box};
  for (size_t region = 0; region < job.subject.regions().size() && std::get<0>(best) == 0; ++region) {
    const Box& all = job.subject.regions()[region].uv.box;
    Vec2 share{};
    for (int axis = 0; axis < 2; ++axis)
      share[axis] = std::min(1.0, kMostMm[axis] / std::abs(all.extent()[axis] * window.mm_per_uv[axis]));
    const int places = std::ranges::min(share) < 1 ? kMostPlacesPerSide : 1;
    for (int place = 0; place < places * places; ++place) {
      const int row = place / places;
      const Vec2 low = {(1 - share[0]) * (place % places) / std::max(1, places - 1),
                        (1 - share[1]) * row / std::max(1, places - 1)};
      const Box box = places == 1 ? all : Box{all.lerp(low), all.lerp({low[0] + share[0], low[1] + share[1]})};
      const size_t flakes =
          FlakeTexels(source, 0, window.texels(box, source.size) & Rect::of(source.size)).points.size();
      if (flakes > std::get<0>(best) || (region == 0 && place == 0)) best = {flakes, region, box};
    }
  }
  const auto& [flakes, region, box] = best;
  std::erase_if(job.cells, [chosen = region](const Cell& cell) { return cell.region != chosen; });
  job.subject.narrow_region(region, box);
}

std::vector<std::string> describe_look(const Job& job, const std::string& harm, const std::string& argument) {
  const Cell& close = job.cells[0];
  const Cell& face = job.cells[1];
  const std::string_view chain = job.subject.chain_name(job.chains[0], close.region);
  std::vector<std::string> lines = {fmt::format(
      "Of the sparkle that was painted in the region `{}`, the chain `{}` {} close up ({} mm per pixel) and {} on a "
      "face ({} mm per pixel).",
      job.subject.regions()[close.region].name, chain, kept_text(close), kCloseUpMm, kept_text(face), kFaceMm)};
  if (std::isnan(close.values[kKept]) && std::isnan(face.values[kKept]))
    lines[0] = fmt::format("Even an ideal camera sees no sparkle in the region `{}`.",
                           job.subject.regions()[close.region].name);
  const char* likeness = looks_right(close) && looks_right(face) ? "It still looks like the source"
                         : looks_right(close) ? "It looks like the source close up, but not on a face"
                         : looks_right(face)  ? "It looks like the source on a face, but not close up"
                                              : "It does not look like the source";
  const auto error = [&](Look look, double limit, int decimals, std::string_view unit) {
    return fmt::format("{1:.{0}f}{4} close up and {2:.{0}f}{4} on a face, which is {5} the limit of {3}{4}", decimals,
                       close.values[look], face.values[look], limit, unit,
                       std::max(close.values[look], face.values[look]) > limit ? "over" : "within");
  };
  lines.push_back(fmt::format("{}. Its grain is off by {}. Its colour is off by {}.", likeness,
                              error(kGrain, kMostGrainPct, 0, " %"), error(kColour, kMostColourError, 1, "")));
  const bool no_sparkle = std::isnan(close.values[kKept]);
  const bool mips_hurt = !looks_right(close) || !looks_right(face) || !sparkles_right(close) || !sparkles_right(face);
  const MaterialSpec& spec = job.subject.spec();
  const bool lacks_finish = no_sparkle && spec.maps && !(*spec.maps)[2].given() && !(*spec.maps)[3].given();
  const std::string cause =
      lacks_finish
          ? "there is no roughness or metalness map, so these figures are not your material's; inspect its whole folder"
      : no_sparkle ? "level 0 has no sparkle, even to an ideal camera; check the normal map, the mask and the roughness"
      : !mips_hurt ? "nothing in the mips"
      : !harm.empty() ? harm
                      : "the lower levels do not render as level 0 does";
  const bool is_fitted = chain == "fitted" || std::ranges::count(spec.notes, kFittedNote) > 0;
  lines.push_back(fmt::format("What hurts most: {}.", cause));
  lines.push_back(mips_hurt && !no_sparkle && !is_fitted
                      ? fmt::format("Next: glintsim bake {} --chain fitted --as dds --out fitted-export", argument)
                      : fmt::format("Next: glintsim render {} --chains truth,{} --framing {} --zoom 4 --out face.png",
                                    argument, chain, kFaceMm));
  return lines;
}

}  // namespace glint
