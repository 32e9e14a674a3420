#include "sim/shading/scatter_rows.h"

namespace glint {

ScatterRows::ScatterRows(const ScatterKernel& kernel, const Plane& metalness, const Rect& rect, bool is_grey)
    : kernel_(kernel),
      metalness_(metalness),
      wide_(rect.grown(kernel.reach())),
      row_(wide_.rows(0, 1), is_grey ? 1 : 3),
      ring_(rect.rows(0, std::min(wide_.height(), kBandRows + 2 * kernel.reach())), 3),
      band_(rect.rows(0, std::min(rect.height(), kBandRows)), 3) {
  assert(metalness.rect().holds(wide_));
  for (int c = 0; c < row_.channel_count(); ++c) {
    for (int x = wide_.x0; x <= rect.x0 + kernel.reach(); ++x) columns_[c].push_back(row_.channels[c].at(x, 0));
  }
  for (int c = 0; c < 3; ++c) {
    for (int y = 0; y < wide_.height(); ++y) rows_[c].push_back(ring_.channels[c].row(y % ring_.rect().y1));
  }
}

void ScatterRows::add_row(int y) {
  const Rect ring = ring_.rect();
  for (int c = 0; c < row_.channel_count(); ++c) {
    const bool all_lit = kernel_.withhold(metalness_.at(wide_.x0, y), wide_.width(), row_.channels[c].row(0));
    if (!all_lit) last_marked_row_ = y;
    kernel_.blur({{ring.width(), 1},
                  &columns_[c][kernel_.reach()],
                  metalness_.at(ring.x0, y),
                  ring_.out(ring.x0, (y - wide_.y0) % ring.y1),
                  true},
                 row_.channel_count() == 1 ? std::nullopt : std::optional(c), all_lit);
  }
}

const Image& ScatterRows::finish(const Rect& band) {
  for (int c = 0; c < 3; ++c) {
    kernel_.blur({band.size(), &rows_[c][band.y0 - wide_.y0], metalness_.at(band.x0, band.y0), band_.out(band.x0, 0),
                  false, metalness_.stride(), band_.channels[0].stride()},
                 c, last_marked_row_ < band.y0 - kernel_.reach());
  }
  return band_;
}

}  // namespace glint
