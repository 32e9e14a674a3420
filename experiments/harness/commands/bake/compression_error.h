#pragma once

#include <string>
#include <vector>

#include "sim/texture/material.h"

namespace glint {

// What BC5 does to level 0's flake normals, and BC4 to the edges of its mask, beside the published errors.
std::vector<std::string> describe_compression(const Material& material);

}  // namespace glint
