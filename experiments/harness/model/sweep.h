// The points of a sweep, numbered with the last axis running fastest.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "sim/core/names.h"

namespace glint {

struct SweepAxis {
  std::string key;  // as it was written
  std::vector<std::string> labels;
  bool changes_material = false;  // a hint, by which points that can share a bake are measured together

  bool is_numeric() const {
    return std::ranges::all_of(labels,
                               [](const std::string& label) { return parse_number<double>(label).has_value(); });
  }
};

struct Sweep {
  std::vector<SweepAxis> axes;

  size_t value_index(size_t point, size_t axis) const {
    for (size_t later = axis + 1; later < axes.size(); ++later) point /= axes[later].labels.size();
    return point % axes[axis].labels.size();
  }
  const std::string& label(size_t point, size_t axis) const { return axes[axis].labels[value_index(point, axis)]; }

  // How many ways the axes of one kind combine.
  size_t combinations(bool changing_material) const {
    size_t count = 1;
    for (const SweepAxis& axis : axes) count *= axis.changes_material == changing_material ? axis.labels.size() : 1;
    return count;
  }
  // The point at which those axes take their `index`th combination, and the others their first values. Two such points,
  // one of each kind, add up to the point that has both.
  size_t point_of(bool changing_material, size_t index) const {
    size_t point = 0;
    size_t stride = 1;
    for (auto axis = axes.rbegin(); axis != axes.rend(); stride *= axis++->labels.size()) {
      if (axis->changes_material != changing_material) continue;
      point += index % axis->labels.size() * stride;
      index /= axis->labels.size();
    }
    return point;
  }
};

}  // namespace glint
