// The five maps of a material, and which channels each holds.
#pragma once

#include <string_view>

#include "sim/texture/material.h"

namespace glint {

struct MapRole {
  std::string_view name;
  Channel first;
  int channel_count;

  bool operator==(const MapRole&) const = default;
  bool is_normal() const { return first == kNormalX; }
  bool is_colour() const { return first == kRed; }
};

constexpr std::array kMapRoles = {MapRole{"normal", kNormalX, 2}, MapRole{"mask", kMask, 1},
                                  MapRole{"roughness", kRoughness, 1}, MapRole{"metalness", kMetalness, 1},
                                  MapRole{"colour", kRed, 4}};
constexpr MapRole kMaskRole = kMapRoles[1];

}  // namespace glint
