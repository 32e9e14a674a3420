// What can be seen in the texels of one level that will hurt its sparkle.
#pragma once

#include <set>
#include <string_view>

#include "sim/texture/material.h"
#include "sim/texture/shape.h"

namespace glint {

enum Finding : std::uint8_t { kFlakes, kFaded, kThin, kUndilated, kAveraged, kUnscattered, kGpuMib, kFindingCount };
inline constexpr std::array<std::string_view, kFindingCount> kFindingNames = {
    "flakes", "faded_pct", "under_2_texels_pct", "undilated_pct", "averaged_pct", "skips_scattering_pct", "gpu_mib"};
struct LevelFindings : std::array<double, kFindingCount> {
  std::set<std::string_view> averaged_maps;
};

// From this share of its texels, a map counts as averaged.
constexpr double kAveragedPct = 75;

// All but kGpuMib.
LevelFindings inspect_level(const Material& material, const Shape& region, int level);

}  // namespace glint
