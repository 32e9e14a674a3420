// Past the outline of a curved lid or a mesh, a picture is black. That step is no part of the material's look.
#pragma once

#include "sim/scene/measured_pixels.h"
#include "sim/shading/image.h"

namespace glint {

class Outline {
 public:
  // A pixel is clear of the outline if all within `margin` of it see the lid. Filters that reach `reach` from the
  // clear pixels of `tile` will find no other.
  Outline(const Camera& camera, const Rect& tile, int margin, int reach);

  // The pixels that must be drawn for that.
  const Rect& drawn() const { return drawn_; }
  // Of pixels of the tile.
  MeasuredPixels clear_of(const MeasuredPixels& measured) const;
  // Gives the pixels beyond the nearest clear one's value, as edges are repeated at the side of a picture.
  void repeat_edges(Image& picture) const;

 private:
  void find_copies(int reach);

  Rect drawn_;
  Buffer<uint8_t> clear_;                   // empty where all are
  Buffer<std::pair<Point, Point>> copies_;  // to and from, in order
};

}  // namespace glint
