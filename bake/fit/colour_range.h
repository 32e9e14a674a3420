// The colours that a fit may give a texel. They lie on a line through its mean, as far as the darkest and the lightest
// colour that were painted near it, so that the fit invents no hue.
#pragma once

#include "bake/fit/glitter_map.h"

namespace glint {

// In the square roots of the colours: `start` + t · `span`, for t from 0 to 1.
struct ColourRange {
  std::array<Plane, 3> start;
  std::array<Plane, 3> span;
};

// For each level from 1 on, over the texels that may change.
std::vector<ColourRange> find_colour_ranges(const Material& material, const GlitterMap& glitter);

}  // namespace glint
