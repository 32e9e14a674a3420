// Both passes of scattering, on rows of diffuse light as they come. It holds only the rows that are still needed, so
// that they stay in the cache.
#pragma once

#include "sim/shading/image.h"
#include "sim/shading/scatter.h"

namespace glint {

class ScatterRows {
 public:
  // At most this many rows are finished at once.
  static constexpr int kBandRows = 16;

  // For `rect`, from light that is grey or has three channels.
  ScatterRows(const ScatterKernel& kernel, const Plane& metalness, const Rect& rect, bool is_grey);

  // The pixels whose light it reads.
  const Rect& wide() const { return wide_; }
  // Where the next row's light goes, from column `x`. Grey light goes in the first channel.
  RgbOut row_from(int x) { return row_.out(x, 0); }
  // Blurs that across. Rows come in order, from the top of `wide`.
  void add_row(int y);
  // The scattered light of a band, once the rows that it reaches are in. Row 0 of the result is the band's first.
  const Image& finish(const Rect& band);

 private:
  const ScatterKernel& kernel_;
  const Plane& metalness_;
  Rect wide_;
  Image row_;
  Image ring_;  // of rows that are blurred across
  Image band_;
  std::array<std::vector<const float*>, 3> columns_;  // the row, from each column that a tap starts at
  std::array<std::vector<const float*>, 3> rows_;     // where each row of `wide` lies in the ring
  int last_marked_row_ = INT_MIN;                     // the last with light that does not count
};

}  // namespace glint
