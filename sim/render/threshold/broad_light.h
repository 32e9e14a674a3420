// How bright the picture is about each cell: the luminance that two thirds of an area's pixels reach. It is read off
// the picture, so two pictures that look alike have the same, whatever their surfaces are.
#pragma once

#include <functional>

#include "sim/render/threshold/survey.h"

namespace glint {

// Of one of a cell's samples.
using SampleLuminance = std::function<float(Point cell, int sample)>;

// For each of `cells`, the most of the areas that hold it.
Plane find_broad_light(const Survey& survey, const Rect& cells, const SampleLuminance& luminance);

}  // namespace glint
