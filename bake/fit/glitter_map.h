// Where a material has glitter: where its surface changes from one texel of level 0 to the next. The rest is smooth,
// and a fit leaves it as it is.
#pragma once

#include <span>

#include "sim/texture/material.h"

namespace glint {

class GlitterMap {
 public:
  // `left_mm` are areas that count as having none.
  GlitterMap(const Material& material, std::span<const Box> left_mm);

  // Of a level from 1 on: 0 for a texel that must stay; otherwise the most that its mask may be, as the decal's
  // coverage allows. It covers the texels that may change, and may be empty.
  const Plane& freedom(int level) const { return freedom_[level]; }

  // Of level 0's texels, which may run past its edges.
  bool touches(const Rect& texels) const;

  // Rectangles of level 0 that hold all of the glitter and little else, none of them very large.
  std::vector<Rect> areas_to_fit() const;

 private:
  Size size_;
  std::vector<Plane> freedom_;
  Plane cells_;
};

}  // namespace glint
