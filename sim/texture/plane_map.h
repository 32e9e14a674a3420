#pragma once

#include "sim/core/parallel.h"
#include "sim/texture/plane.h"

namespace glint {

// Rows in a band that is worth a task of its own.
inline int band_rows(const Rect& rect) { return std::max(4, (1 << 16) / std::max(1, rect.width())) / 4 * 4; }

// A new plane over `rect` that holds `function(inputs(x, y)...)`.
template <class Function, class... Planes>
Plane map_planes(const Rect& rect, const Function& function, const Planes&... inputs) {
  Plane result(rect);
  parallel_rows(rect.y0, rect.y1, band_rows(rect), [&](int first, int last) {
    const auto map_row = [&, width = rect.width()](float* __restrict out, const auto*... in) {
      for (int i = 0; i < width; ++i) out[i] = function(in[i]...);
    };
    for (int y = first; y < last; ++y) map_row(result.row(y), inputs.at(rect.x0, y)...);
  });
  return result;
}

}  // namespace glint
