// Each level draws the flakes afresh: fewer of them, each at least two texels wide.
#include "bake/chains/nested.h"

#include <cmath>

#include "sim/core/parallel.h"

namespace glint {
namespace {

Sheen lerp_to_sheen(const Patch& patch, double shown) {
  const float share = undrawn_share(patch.cover, shown);
  const auto mix = [&](int channel) {
    return patch.pigment[channel] + share * (patch.sheen[channel] - patch.pigment[channel]);
  };
  return {share, {{mix(kRed), mix(kGreen), mix(kBlue)}, mix(kRoughness), mix(kMetalness)}};
}

std::vector<Redraw> plan_nested(const Catalogue& catalogue, const TexelNeeds& needs) {
  std::vector<Redraw> plan(needs.level_count());
  parallel_for(needs.deepest_level(), [&](size_t index) {
    const int level = static_cast<int>(index) + 1;
    if (needs[level].empty()) return;
    plan[level] = [level, drawing = nested_level(catalogue, level)](const Rect& rect, Maps& maps) {
      set_level(drawing.draw(rect), level, maps);
    };
  });
  return plan;
}

}  // namespace

Buffer<Stamp> within_budget(std::span<const Flake> flakes, double least_width_mm, double budget_mm2, double cap_mm) {
  Buffer<Stamp> stamps;
  double spent_mm2 = 0;
  for (const Flake& flake : flakes) {
    const double width_mm = std::max(flake.width_mm, least_width_mm);
    spent_mm2 += flake.area_at(width_mm);
    const bool is_sequin = flake.meant_wide && flake.width_mm > cap_mm && flake.width_mm >= least_width_mm;
    if (is_sequin || (spent_mm2 <= budget_mm2 && width_mm <= cap_mm)) stamps.push_back({&flake, width_mm});
  }
  return stamps;
}

Selection select_nested(const Catalogue& catalogue, int level) {
  Selection selection;
  for (const Patch& patch : catalogue.patches) {
    // The first level at which the median flake must be enlarged.
    const double first =
        std::max(0.0, std::floor(std::log2(patch.median_width_mm / (2 * catalogue.texel_side_mm(0)))) + 1);
    const double budget_mm2 = patch.cover * std::pow(patch.retention, std::max(0.0, level - first)) * patch.area_mm2;
    selection.push_back(within_budget(patch.flakes, 2 * catalogue.texel_side_mm(level), budget_mm2, patch.cap_mm));
  }
  return selection;
}

LevelDrawing nested_level(const Catalogue& catalogue, int level) {
  return {catalogue, select_nested(catalogue, level), 2 * catalogue.texel_side_mm(level), lerp_to_sheen, level};
}

extern const Chain kNested = {.name = "nested", .select = select_nested, .plan = plan_nested};

}  // namespace glint
