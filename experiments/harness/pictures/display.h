// From linear images to bytes for a screen.
#pragma once

#include "experiments/harness/pictures/views.h"
#include "sim/formats/raster.h"

namespace glintsim {

// Sobotka's AgX, with Wrensch's fit to its default contrast curve. Returns display codes.
Rgb agx(const Rgb& linear);

// Each pixel becomes `zoom` × `zoom`.
ByteImage to_display(const Image& image, const View& view, int zoom);

// In rows of `columns`, each under its label. Panels have one size.
ByteImage lay_out(std::span<const ByteImage> panels, std::span<const std::string> labels, size_t columns);

}  // namespace glintsim
