#include "experiments/harness/commands/inspect/verdict.h"

#include <cmath>

namespace glint {
namespace {

// The gate that the manual recommends.
constexpr double kLeastKeptPct = 60;
constexpr double kMostKeptPct = 150;
constexpr double kMostGrainPct = 30;
constexpr double kMostColourError = 4;

bool looks_right(const Values& values) {
  return values[kGrain] <= kMostGrainPct && values[kColour] <= kMostColourError;
}

bool sparkles_right(const Values& values) { return !(values[kKept] < kLeastKeptPct || values[kKept] > kMostKeptPct); }

std::string kept_text(const Values& values) {
  return std::isnan(values[kKept]) ? "has none to keep" : fmt::format("keeps {:.0f} %", values[kKept]);
}

}  // namespace

std::vector<std::string> describe_look(const Cell& cell, const Values& close, const Values& face,
                                       const std::string& harm, const std::string& argument) {
  const std::string_view chain = cell.chain_name();
  std::vector<std::string> lines = {fmt::format(
      "Of the sparkle that was painted in the region `{}`, the chain `{}` {} close up ({} mm per pixel) and {} on a "
      "face ({} mm per pixel).",
      cell.region_name(), chain, kept_text(close), kCloseUpMm, kept_text(face), kFaceMm)};
  if (std::isnan(close[kKept]) && std::isnan(face[kKept]))
    lines[0] = fmt::format("Even an ideal camera sees no sparkle in the region `{}`.", cell.region_name());
  const char* likeness = looks_right(close) && looks_right(face) ? "It still looks like the source"
                         : looks_right(close) ? "It looks like the source close up, but not on a face"
                         : looks_right(face)  ? "It looks like the source on a face, but not close up"
                                              : "It does not look like the source";
  const auto error = [&](LookMetric look, double limit, int decimals, std::string_view unit) {
    return fmt::format("{1:.{0}f}{4} close up and {2:.{0}f}{4} on a face, which is {5} the limit of {3}{4}", decimals,
                       close[look], face[look], limit, unit,
                       std::max(close[look], face[look]) > limit ? "over" : "within");
  };
  lines.push_back(fmt::format("{}. Its grain is off by {}. Its colour is off by {}.", likeness,
                              error(kGrain, kMostGrainPct, 0, " %"), error(kColour, kMostColourError, 1, "")));
  const bool no_sparkle = std::isnan(close[kKept]);
  const bool mips_hurt = !looks_right(close) || !looks_right(face) || !sparkles_right(close) || !sparkles_right(face);
  const MaterialSpec& spec = *cell.material;
  const bool lacks_finish =
      no_sparkle && spec.maps() != nullptr && !spec.maps()->roughness.given() && !spec.maps()->metalness.given();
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
