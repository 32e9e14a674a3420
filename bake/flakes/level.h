// One finished level: flakes over the pigment, and the sheen of the flakes that were left out.
#pragma once

#include "bake/flakes/stencil.h"

namespace glint {

// For each patch, by key.
using Selection = std::vector<Buffer<Stamp>>;

// Later patches lie on top.
Buffer<Stamp> top_first(const Selection& selection);

// What a patch's ground becomes, when a share of it stands for the flakes that were not drawn.
struct Sheen {
  float share = 0;
  Finish mixed;
};

// `shown` is the mean mask over the patch.
using SheenRule = Sheen (*)(const Patch& patch, double shown);

inline float undrawn_share(double cover, double shown) {
  return static_cast<float>(std::max(0.0, std::min(1.0, cover) - shown) / std::max(1e-6, 1 - shown));
}

// A level that is ready to be drawn, in any parts. No texel depends on which.
class LevelDrawing {
 public:
  // The selection's flakes are at least `least_width_mm` wide. The catalogue must outlive this.
  LevelDrawing(const Catalogue& catalogue, const Selection& selection, double least_width_mm, SheenRule sheen,
               int level);

  Layer draw(const Rect& rect) const;
  Plane draw_mask(const Rect& rect) const;

 private:
  void draw_flakes(int first_row, int last_row, Layer& layer) const;
  void lay_ground(int y, float* ground, Layer& layer) const;
  double mean_mask(const Patch& patch) const;

  const Catalogue& catalogue_;
  int level_;
  Stencil stencil_;
  std::shared_ptr<const Layer> kept_;  // the painted flakes that are not redrawn
  std::vector<Rect> texels_;           // of each patch
  std::vector<Sheen> sheens_;
};

// Maps with room for `level_count` levels, and no alpha.
Maps empty_maps(Size size, int level_count);
void set_level(Layer layer, int level, Maps& maps);

// Calls `visit(x0, x1)` on the runs of a row's `texels` that belong to a patch.
template <class Visit>
void for_each_span(const Patch& patch, const Rect& texels, const Vec2& texel_mm, int y, const Visit& visit) {
  if (y < texels.y0 || y >= texels.y1 || texels.empty()) return;
  if (!patch.mm.image) return visit(texels.x0, texels.x1);
  for (int x = texels.x0; x < texels.x1; ++x) {
    const int first = x;
    while (x < texels.x1 && patch.mm.coverage({(x + 0.5) * texel_mm[0], (y + 0.5) * texel_mm[1]}) > 0) ++x;
    if (x > first) visit(first, x);
  }
}

}  // namespace glint
