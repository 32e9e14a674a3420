// From linear images to bytes for a screen.
#pragma once

#include "sim/formats/raster.h"
#include "sim/shading/image.h"
#include "sim/texture/colour.h"

namespace glint {

// Returns display codes.
struct ToneCurve {
  std::string_view name;
  Image (*apply)(const Image& linear);
};

// AgX first.
std::span<const ToneCurve> tone_curves();

// What an image holds. A distance is in just noticeable differences.
enum class Quantity : std::uint8_t { kLight, kReflectance, kCodes, kDistance };

ByteImage to_display(const Image& image, Quantity quantity, const ToneCurve& tone);
// Each pixel becomes `zoom` × `zoom`.
ByteImage zoomed(ByteImage image, int zoom);

// In rows of `columns`, each under its label, which may have two lines.
ByteImage lay_out(std::span<const ByteImage> panels, std::span<const std::string> labels, size_t columns);

}  // namespace glint
