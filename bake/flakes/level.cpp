#include "bake/flakes/level.h"

#include <numeric>

#include "bake/flakes/painted_flakes.h"
#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

struct Undercoat {
  const Patch* patch = nullptr;
  Rect texels;
  Sheen sheen;
};

Undercoat find_undercoat(const Catalogue& catalogue, const Patch& patch, const Plane& mask, int level,
                         SheenRule sheen) {
  const Rect texels = catalogue.texels(patch, level);
  double sum = 0;
  double count = 0;
  for (int y = texels.y0; y < texels.y1 && patch.cover > 0; ++y) {
    for_each_span(patch, texels, catalogue.texel_mm(level), y, [&](int first, int last) {
      sum += std::reduce(mask.at(first, y), mask.at(last, y), 0.0);
      count += last - first;
    });
  }
  return {&patch, texels, sheen(patch, sum / std::max(1.0, count))};
}

}  // namespace

Buffer<Stamp> top_first(const Selection& selection) {
  Buffer<Stamp> stamps;
  for (size_t patch = selection.size(); patch-- > 0;) {
    stamps.insert(stamps.end(), selection[patch].begin(), selection[patch].end());
  }
  return stamps;
}

Layer draw_level(const Catalogue& catalogue, const Selection& selection, double least_width_mm, SheenRule sheen,
                 int level, const Rect& rect) {
  const Vec2 texel_mm = catalogue.texel_mm(level);
  const double kept_from_mm = painted_from_mm(catalogue, least_width_mm);
  Buffer<Stamp> stamps = top_first(selection);
  std::erase_if(stamps, [&](const Stamp& stamp) { return stamp.flake->width_mm >= kept_from_mm; });
  Layer layer = draw_stamps(catalogue, std::move(stamps), level, rect);
  lay_painted_flakes(catalogue, kept_from_mm, level, layer);
  std::vector<Undercoat> coats(catalogue.patches.size());
  parallel_for(coats.size(), [&](size_t i) {
    coats[i] = find_undercoat(catalogue, catalogue.patches[i], layer[kMask], level, sheen);
  });
  parallel_rows(rect.y0, rect.y1, band_rows(rect), [&](int first, int last) {
    std::vector<float> ground(rect.width());
    for (int y = first; y < last; ++y) {
      for (int c = kRoughness; c <= kBlue; ++c) {
        const MipChain& bare = catalogue.ground[c];
        // Painted ground keeps its own variation about the patch's pigment.
        const auto paint = [&](int x0, int x1, float value, float mean, float variation) {
          float* out = &ground[x0 - rect.x0];
          if (bare.is_constant()) return std::fill(out, out + (x1 - x0), value);
          const float* own = bare.levels[level]->at(x0, y);
          for (int i = 0; i < x1 - x0; ++i) out[i] = value + variation * (own[i] - mean);
        };
        paint(rect.x0, rect.x1, bare.constant, 0, 1);
        for (const Undercoat& coat : coats) {
          for_each_span(*coat.patch, coat.texels, texel_mm, y, [&](int x0, int x1) {
            paint(x0, x1, coat.sheen.mixed[c], coat.patch->pigment[c], 1 - coat.sheen.share);
          });
        }
        const float* mask = layer[kMask].row(y);
        float* __restrict out = layer[c].row(y);
        for (size_t i = 0; i < ground.size(); ++i) out[i] += ground[i] * (1 - mask[i]);
      }
    }
  });
  return layer;
}

Maps empty_maps(Size size, int level_count) {
  Maps maps;
  for (int c = 0; c < kAlpha; ++c) maps[c] = {.size = size, .levels = std::vector<PlanePtr>(level_count)};
  maps[kAlpha] = MipChain::uniform(1);
  return maps;
}

void set_level(Layer layer, int level, Maps& maps) {
  for (size_t c = 0; c < layer.size(); ++c) maps[c].levels[level] = share(std::move(layer[c]));
}

}  // namespace glint
