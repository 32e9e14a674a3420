// The line that fits values best, given each one's place along it: least squares.
#pragma once

#include <algorithm>
#include <array>

namespace glint {

struct LineFit {
  float count = 0;
  float places = 0;
  float places2 = 0;
  float values = 0;
  float products = 0;

  void add(float value, float place, float weight = 1) {
    count += weight;
    places += weight * place;
    places2 += weight * (place * place);
    values += weight * value;
    products += weight * (place * value);
  }

  // At places 0 and 1.
  std::array<float, 2> ends() const {
    const float spread = count * places2 - places * places;
    const float slope = spread > 1e-4F ? (count * products - places * values) / spread : 0;
    const float start = (values - slope * places) / std::max(1.F, count);
    return {start, start + slope};
  }
};

}  // namespace glint
