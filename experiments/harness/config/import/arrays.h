// A caller's arrays, to and from planes.
#pragma once

#include <span>

#include "glintsim/request.h"
#include "sim/formats/array_image.h"
#include "sim/formats/map_role.h"

namespace glint {

// An image may be left out only if `optional` says so. Errors name `owner`.
void check_levels(std::span<const glintsim::Level> levels, Size size, bool optional, const std::string& owner);
// Of levels that have been checked. The first is null for a map that they leave out.
std::shared_ptr<const ArrayImage> to_array_image(std::span<const glintsim::Level> levels, const MapRole& role);
Maps to_maps(std::span<const glintsim::Level> levels);
// From the codes of an image file, each from 0 to 1.
glintsim::Image decode_codes(const glintsim::Image& codes, const MapRole& role);

glintsim::Image to_image(std::span<const Plane* const> planes, const Rect& rect);
glintsim::Level to_level(const Material& material, int level);

}  // namespace glint
