// Whole texels or pixels: x runs right, y runs down.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace glint {

constexpr int kMostTexelsPerSide = 16384;

// For a positive divisor.
constexpr int floor_divide(int value, int by) { return (value < 0 ? value - by + 1 : value) / by; }

struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
  Size at_level(int level) const { return {std::max(1, width >> level), std::max(1, height >> level)}; }
  // Down to 1 × 1.
  int full_levels() const { return std::bit_width(static_cast<unsigned>(std::max(width, height))); }
  size_t area() const { return static_cast<size_t>(width) * height; }
};

// [x0, x1) × [y0, y1)
struct Rect {
  int x0 = 0;
  int y0 = 0;
  int x1 = 0;
  int y1 = 0;

  static Rect of(Size size) { return {0, 0, size.width, size.height}; }
  bool operator==(const Rect&) const = default;
  int width() const { return x1 - x0; }
  int height() const { return y1 - y0; }
  Size size() const { return {width(), height()}; }
  bool empty() const { return x1 <= x0 || y1 <= y0; }
  size_t area() const { return empty() ? 0 : size().area(); }
  // Of a texel, counted row by row.
  size_t index(int x, int y) const { return static_cast<size_t>(y - y0) * width() + (x - x0); }
  bool holds(int x, int y) const { return x >= x0 && x < x1 && y >= y0 && y < y1; }
  bool holds(const Rect& other) const { return (*this & other) == other; }
  Rect grown(int by) const { return {x0 - by, y0 - by, x1 + by, y1 + by}; }
  // The blocks of step × step that it touches.
  Rect coarsened(int step) const {
    return {floor_divide(x0, step), floor_divide(y0, step), floor_divide(x1 - 1, step) + 1,
            floor_divide(y1 - 1, step) + 1};
  }
  Rect rows(int first, int last) const { return {x0, first, x1, last}; }
  // Calls `visit(x, y)` row by row.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int y = y0; y < y1; ++y) {
      for (int x = x0; x < x1; ++x) visit(x, y);
    }
  }

  Rect operator&(const Rect& other) const {
    return {std::max(x0, other.x0), std::max(y0, other.y0), std::min(x1, other.x1), std::min(y1, other.y1)};
  }
  // The bounding box of both.
  Rect operator|(const Rect& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(x0, other.x0), std::min(y0, other.y0), std::max(x1, other.x1), std::max(y1, other.y1)};
  }
};

// Parts of nearly one size, none larger than `most`, in reading order.
inline std::vector<Rect> split_evenly(const Rect& all, Size most) {
  const int64_t columns = (int64_t{all.width()} + most.width - 1) / most.width;
  const int64_t rows = (int64_t{all.height()} + most.height - 1) / most.height;
  const auto x_of = [&](int64_t column) { return all.x0 + static_cast<int>(column * all.width() / columns); };
  const auto y_of = [&](int64_t row) { return all.y0 + static_cast<int>(row * all.height() / rows); };
  std::vector<Rect> parts;
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t column = 0; column < columns; ++column)
      parts.push_back({x_of(column), y_of(row), x_of(column + 1), y_of(row + 1)});
  }
  return parts;
}

inline int wrap(int index, int count) {
  if (index >= 0 && index < count) return index;
  const int rest = index % count;
  return rest < 0 ? rest + count : rest;
}

}  // namespace glint
