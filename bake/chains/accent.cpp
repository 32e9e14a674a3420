#include "bake/chains/accent.h"

#include "bake/chains/nested.h"

namespace glint {

Accent bake_accent(const AccentRecipe& recipe, const Catalogue& catalogue) {
  constexpr double kRetention = 0.7;
  const Window mesh = {kUnitBox, catalogue.window.mm_per_uv};
  const Vec2 corner_mm = mesh.to_mm(catalogue.window.uv).low;
  Accent accent{{.size = {recipe.size, recipe.size}}, {}, recipe.ev};
  const auto first = std::ranges::find_if(catalogue.patches, [](const Patch& patch) { return patch.cover > 0; });
  accent.colour = recipe.colour.value_or(first != catalogue.patches.end() ? first->sheen.colour : Rgb{});

  std::vector<Buffer<Flake>> chosen;
  for (const Patch& patch : catalogue.patches) {
    Buffer<Flake>& flakes = chosen.emplace_back(patch.flakes.begin(),
                                                std::ranges::lower_bound(patch.flakes, recipe.share, {}, &Flake::key));
    for (Flake& flake : flakes) flake.centre = {flake.centre[0] + corner_mm[0], flake.centre[1] + corner_mm[1]};
  }
  Buffer<double> budgets_mm2(chosen.size(), 1e300);
  for (int level = 0; level < accent.mask.size.full_levels(); ++level) {
    const Size size = accent.mask.size.at_level(level);
    Selection selection;
    for (size_t i = 0; i < chosen.size(); ++i) {
      selection.push_back(
          within_budget(chosen[i], 2 * mesh.texel_side_mm(size), budgets_mm2[i], catalogue.patches[i].cap_mm));
      double drawn_mm2 = 0;
      for (const Stamp& stamp : selection.back()) drawn_mm2 += stamp.flake->area_at(stamp.width_mm);
      budgets_mm2[i] = kRetention * (level == 0 ? drawn_mm2 : budgets_mm2[i]);
    }
    Layer layer = mask_over(Rect::of(size));
    Stencil(top_first(selection), mesh.texel_mm(size), size).draw(layer);
    accent.mask.levels.push_back(share(std::move(layer[kMask])));
  }
  return accent;
}

}  // namespace glint
