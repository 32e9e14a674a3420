// What an author asks for. Angles are in degrees.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/texture/material.h"
#include "sim/texture/shape.h"

namespace glint {

constexpr double kMostFlakes = 20e6;
constexpr Box kLeftLid = {{0.300, 0.211}, {0.444, 0.248}};

// One value for all, or a range that each flake draws from.
struct Spread {
  double low = 0;
  std::optional<double> high{};

  double mean() const { return (low + high.value_or(low)) / 2; }
};

struct FlakeRecipe {
  double width_mm = 0.2;
  double width_sigma = 0.35;
  double cover = 0.15;
  double tilt_floor = 0;
  double tilt_sigma = 25;
  double tilt_max = 50;
  Spread roughness = {0.22};
  Spread metalness = {0.85};
  std::vector<Rgb> colours = {from_hex(0xe8c46a)};
  double large_share = 0;
  double large_mm = 0;
  double cluster_mm = 0;
  double cluster_floor = 1;
  double retention = 0.7;
  double cap_mm = 1.2;
  uint64_t seed = 2077;
};

struct GrainRecipe {
  double share = 0.8625;
  Spread tilt = {13, 18.2};
  float roughness = 0.26F;
  float metalness = 0.35F;
  float base_roughness = 0.5F;
  float base_metalness = 0.05F;
  uint64_t seed = 2077;
};

struct RegionRecipe {
  Shape uv = {kLeftLid};
  std::optional<FlakeRecipe> flakes{};
  std::optional<GrainRecipe> grain{};
  std::optional<size_t> mirror_of{};  // a region with flakes
  std::string chain{};                // its own, or empty
};

struct AccentRecipe {
  double share = 0.08;
  float ev = 10;
  std::optional<Rgb> colour{};  // by default, the first flakes'
  int size = 2048;
};

struct Recipe {
  Window window;
  Size size = {4096, 1024};
  Finish pigment = default_pigment();
  bool covers_window = false;
  double feather_mm = 1;
  std::vector<RegionRecipe> regions;
  std::optional<AccentRecipe> accent{};
};

}  // namespace glint
