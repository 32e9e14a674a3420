#include "bake/flakes/grain.h"

#include "bake/flakes/level.h"
#include "bake/flakes/random.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

constexpr uint64_t kDrawsPerTexel = 3;  // whether it tilts, how far, and which way

void paint_span(const Patch& patch, const GrainRecipe& grain, RandomStream stream, const Rect& span, Layer& top) {
  top[kMask].fill(span, 1);
  for (int c = kRed; c <= kBlue; ++c) top[c].fill(span, patch.pigment[c]);
  for (int x = span.x0, y = span.y0; x < span.x1; ++x) {
    const bool speck = stream.uniform() < grain.share;
    const auto tilt =
        static_cast<float>(radians(stream.between(grain.tilt.low, grain.tilt.high.value_or(grain.tilt.low))));
    const auto azimuth = static_cast<float>(stream.between(0, 2 * kPi));
    const float lean = speck ? std::sin(tilt) : 0;
    top[kNormalX](x, y) = lean * std::cos(azimuth);
    top[kNormalY](x, y) = lean * std::sin(azimuth);
    top[kRoughness](x, y) = speck ? grain.roughness : grain.base_roughness;
    top[kMetalness](x, y) = speck ? grain.metalness : grain.base_metalness;
  }
}

}  // namespace

void paint_grain(const Catalogue& catalogue, Layer& top) {
  for (const Patch& patch : catalogue.patches) {
    if (!patch.grain) continue;
    const GrainRecipe& grain = *patch.grain;
    const Rect texels = catalogue.texels(patch, 0);
    const RandomStream start(grain.seed);
    const Rect part = texels & top[kMask].rect();
    parallel_rows(part.y0, part.y1, band_rows(part), [&](int first, int last) {
      for (int y = first; y < last; ++y) {
        for_each_span(patch, part, catalogue.texel_mm(0), y, [&](int x0, int x1) {
          RandomStream stream = start;
          stream.skip(kDrawsPerTexel * texels.index(x0, y));
          paint_span(patch, grain, stream, {x0, y, x1, y + 1}, top);
        });
      }
    });
  }
}

}  // namespace glint
