// One light on one surface point.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/core/names.h"
#include "sim/scene/direction.h"
#include "sim/shading/batch.h"
#include "sim/texture/material.h"

namespace glint {

constexpr float kLeastRoughness = 0.04F;

constexpr float kLeastCosView = 1e-3F;

// What a light and the view share over a whole image.
enum IncidenceTerm : std::uint8_t { kToLight = 0, kHalfway = 3, kCosViewHalf = 6, kIncidenceTermCount };
using Incidence = std::array<float, kIncidenceTermCount>;

Incidence incidence(const Direction& light, const Direction& view);

// The light of each lane.
struct LightBatch {
  std::array<Batch, kIncidenceTermCount> terms;
  std::array<float, 3> to_view{};
  bool is_even = false;  // whether all lanes have one light

  explicit LightBatch(const Direction& view);
  void fill(const Incidence& light);
};

// Cosines and roughness, clamped to the ranges that the terms below expect.
struct Angles {
  Batch cos_light;
  Batch cos_half;
  Batch cos_view;
  Batch roughness;
  const float* cos_view_half = nullptr;
};

// D, for α = (scale × roughness)². A lobe must be monotonic in n·h: skipping relies on it.
enum class Distribution : std::uint8_t { kGgx, kBlinn };
inline constexpr std::array kDistributions = {Named<Distribution>{"ggx", Distribution::kGgx},
                                              Named<Distribution>{"blinn", Distribution::kBlinn}};

// V, with V · (n·l) at most 1 / (4 n·v): skipping relies on it. With none, specular is the bare F0 · ΣD.
enum class Visibility : std::uint8_t { kSmith, kSchlick, kQuarter, kNone };
inline constexpr std::array kVisibilities = {
    Named<Visibility>{"smith", Visibility::kSmith}, Named<Visibility>{"schlick", Visibility::kSchlick},
    Named<Visibility>{"quarter", Visibility::kQuarter}, Named<Visibility>{"none", Visibility::kNone}};

// Σ D · V, over a lobe for each scale. With no visibility, it reads only the roughness and n·h.
void sum_lobes(Distribution distribution, Visibility visibility, std::span<const float> scales, const Angles& angles,
               int count, float* sum);

// Diffuse light before albedo, for an irradiance of π, and the most that it can be at a given n·v or more.
struct Diffuse {
  std::string_view name;
  void (*find)(const Angles& angles, int count, float* light);
  float (*ceiling)(float least_cos_view);
};

std::span<const Diffuse> diffuse_models();

struct Lighting {
  Distribution distribution = Distribution::kGgx;
  Visibility visibility = Visibility::kSmith;
  const Diffuse* diffuse = nullptr;
  std::vector<float> lobes;  // factors on the roughness
  float lobe_mix = 1;
  float exposure = 1;  // the light's irradiance, over π

  bool bare() const { return visibility == Visibility::kNone; }
  float lobe_weight() const { return (1 + lobe_mix) / 2; }
};

// Reads only the normal and the roughness.
void find_angles(const SurfaceSpan& surface, const LightBatch& lights, int count, Angles& angles);

// As if each normal were up to so many radians nearer to mirroring the light.
void turn_towards_mirror(const float* radians, int count, Angles& angles);

void find_specular(const Lighting& lighting, const SurfaceSpan& surface, const Angles& angles, int count,
                   const RgbOut& specular);

// specular + diffuse albedo × diffuse light, times the exposure.
void add_diffuse(const Lighting& lighting, const SurfaceSpan& surface, const RgbIn& specular, const RgbIn& diffuse,
                 int count, const RgbOut& radiance);

void light_uniformly(const SurfaceSpan& surface, int count, const RgbOut& radiance);

}  // namespace glint
