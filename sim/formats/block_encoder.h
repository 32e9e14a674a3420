// The two halves of BC3, BC4 and BC5, for one block of 4 × 4 texels in reading order. Both search for their endpoints.
#pragma once

#include <cstddef>
#include <cstdint>

namespace glint {

// Of every `stride`th byte.
uint64_t encode_ramp(const unsigned char* values, size_t stride);

// Of RGBA texels, alpha aside.
uint64_t encode_colours(const unsigned char* texels);

}  // namespace glint
