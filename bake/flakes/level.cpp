#include "bake/flakes/level.h"

#include <numeric>

#include "bake/flakes/painted_flakes.h"
#include "sim/core/dispatch.h"
#include "sim/core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bake/flakes/level.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

void add_under(const float* ground, const float* mask, int count, float* flakes) {
  for (int i = 0; i < count; i += kLanes)
    store(load(flakes + i) + load(ground + i) * (splat(1) - load(mask + i)), flakes + i);
}

void fill_run(float value, int count, float* out) {
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) store(splat(value), out + i);
  if (i < count) BlendedStore(splat(value), FirstN(Floats(), count - i), Floats(), out + i);
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

namespace {

HWY_EXPORT(add_under);
HWY_EXPORT(fill_run);

}  // namespace

Buffer<Stamp> top_first(const Selection& selection) {
  Buffer<Stamp> stamps;
  for (size_t patch = selection.size(); patch-- > 0;) {
    stamps.insert(stamps.end(), selection[patch].begin(), selection[patch].end());
  }
  return stamps;
}

LevelDrawing::LevelDrawing(const Catalogue& catalogue, const Selection& selection, double least_width_mm,
                           SheenRule sheen, int level)
    : catalogue_(catalogue),
      level_(level),
      stencil_(stencil_of(catalogue, top_first(selection), painted_from_mm(catalogue, least_width_mm), level)),
      kept_(kept_flakes(catalogue, painted_from_mm(catalogue, least_width_mm), level)),
      sheens_(catalogue.patches.size()) {
  for (const Patch& patch : catalogue.patches) texels_.push_back(catalogue.texels(patch, level));
  parallel_for(sheens_.size(), [&](size_t i) {
    const Patch& patch = catalogue.patches[i];
    sheens_[i] = sheen(patch, patch.cover > 0 ? mean_mask(patch) : 0);
  });
}

double LevelDrawing::mean_mask(const Patch& patch) const {
  const Rect texels = catalogue_.texels(patch, level_);
  if (texels.empty()) return 0;
  const std::vector<Rect> parts = split_evenly(texels, {8 * Stencil::kCell.width, Stencil::kCell.height});
  std::vector<double> sums(parts.size());
  std::atomic<size_t> count = 0;
  parallel_for(parts.size(), [&](size_t i) {
    const Plane mask = draw_mask(parts[i]);
    for (int y = parts[i].y0; y < parts[i].y1; ++y) {
      for_each_span(patch, parts[i], catalogue_.texel_mm(level_), y, [&](int first, int last) {
        sums[i] += std::reduce(mask.at(first, y), mask.at(last, y), 0.0);
        count += last - first;
      });
    }
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(std::max<size_t>(1, count));
}

void LevelDrawing::draw_flakes(int first_row, int last_row, Layer& layer) const {
  stencil_.draw(first_row, last_row, layer);
  if (kept_) lay_kept_flakes(*kept_, first_row, last_row, layer);
}

// `ground` has room for a row.
void LevelDrawing::lay_ground(int y, float* ground, Layer& layer) const {
  const Rect rect = layer[kMask].rect();
  const Vec2 texel_mm = catalogue_.texel_mm(level_);
  for (int c = kRoughness; c <= kBlue; ++c) {
    const MipChain& bare = catalogue_.ground[c];
    // Painted ground keeps its own variation about the patch's pigment.
    const auto paint = [&](int x0, int x1, float value, float mean, float variation) {
      float* out = &ground[x0 - rect.x0];
      if (bare.is_constant()) return HWY_DYNAMIC_DISPATCH(fill_run)(value, x1 - x0, out);
      const float* own = bare.levels[level_]->at(x0, y);
      for (int i = 0; i < x1 - x0; ++i) out[i] = value + variation * (own[i] - mean);
    };
    paint(rect.x0, rect.x1, bare.constant, 0, 1);
    for (size_t i = 0; i < sheens_.size(); ++i) {
      const Patch& patch = catalogue_.patches[i];
      for_each_span(patch, texels_[i] & rect, texel_mm, y, [&](int x0, int x1) {
        paint(x0, x1, sheens_[i].mixed[c], patch.pigment[c], 1 - sheens_[i].share);
      });
    }
    HWY_DYNAMIC_DISPATCH(add_under)(ground, layer[kMask].row(y), rect.width(), layer[c].row(y));
  }
}

Layer LevelDrawing::draw(const Rect& rect) const {
  Layer layer = layer_over(rect);
  parallel_rows(rect.y0, rect.y1, 2 * Stencil::kCell.height, [&](int first, int last) {
    draw_flakes(first, last, layer);
    Plane ground(rect.rows(0, 1), 0);
    for (int y = first; y < last; ++y) lay_ground(y, ground.row(0), layer);
  });
  return layer;
}

Plane LevelDrawing::draw_mask(const Rect& rect) const {
  Layer layer = mask_over(rect);
  draw_flakes(rect.y0, rect.y1, layer);
  return std::move(layer[kMask]);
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
#endif
