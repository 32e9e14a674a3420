#include "bake/compose.h"

#include "sim/core/parallel.h"

namespace glint {

Rect surroundings(const Catalogue& catalogue, const Patch& patch, int level) {
  constexpr int kBeyondFlakeTexels = 6;
  const double reach_mm = patch.flakes.empty() ? 0 : 0.7 * std::max(patch.cap_mm, patch.widest_mm);  // half the longest
  return patch.mm.box.grown(reach_mm).cells(catalogue.texel_mm(level)).grown(kBeyondFlakeTexels) &
         Rect::of(catalogue.size.at_level(level));
}

// The first patch's chain, with the others' pasted in: their surroundings first, so that no patch loses a texel of its
// own.
Maps compose(const Catalogue& catalogue, std::span<const Maps* const> of_patch, const TexelNeeds& needs) {
  if (std::ranges::count(of_patch, of_patch[0]) == std::ssize(of_patch)) return *of_patch[0];
  Maps maps = empty_maps(catalogue.size, needs.level_count());
  parallel_for(kAlpha, [&](size_t c) {
    for (int level = 0; level < needs.level_count(); ++level) {
      const Rect rect = needs[level];
      if (rect.empty()) continue;
      Plane plane(rect);
      const auto paste = [&](size_t patch, const Rect& part) {
        const MipChain& from = (*of_patch[patch])[c];
        from.is_constant() ? plane.fill(part, from.constant) : plane.paste(*from.levels[level], part);
      };
      paste(0, rect);
      for (size_t i = 0; i < of_patch.size(); ++i)
        paste(i, surroundings(catalogue, catalogue.patches[i], level) & rect);
      for (size_t i = 0; i < of_patch.size(); ++i) {
        const Patch& patch = catalogue.patches[i];
        const Rect texels = catalogue.texels(patch, level) & rect;
        for (int y = texels.y0; y < texels.y1; ++y)
          for_each_span(patch, texels, catalogue.texel_mm(level), y,
                        [&](int x0, int x1) { paste(i, {x0, y, x1, y + 1}); });
      }
      maps[c].levels[level] = share(std::move(plane));
    }
  });
  return maps;
}

}  // namespace glint
