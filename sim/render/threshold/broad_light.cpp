#include "sim/render/threshold/broad_light.h"

namespace glint {

Plane find_broad_light(const Survey& survey, const Rect& cells, const SampleLuminance& luminance) {
  Plane broad(cells, 0);
  survey.areas_over(cells).for_each([&](int left, int top) {
    const Rect area = survey.cells_of({left, top, left + 1, top + 1});
    std::array<float, Survey::kAreaSamples> values{};
    int count = 0;
    area.for_each([&](int x, int y) {
      for (int i = 0; i < survey.at(x, y).count; ++i) values[count++] = luminance({x, y}, i);
    });
    // At the corner of a region, a few samples might all lie on one flake.
    if (count < Survey::kCellSamples) return;
    const int rank = count / 3;
    std::nth_element(values.begin(), values.begin() + rank, values.begin() + count);
    (area & cells).for_each([&](int x, int y) { broad(x, y) = std::max(broad(x, y), values[rank]); });
  });
  return broad;
}

}  // namespace glint
