// What a fit renders in place of the user's profile and material.
#pragma once

#include "sim/render/profile.h"

namespace glint {

// All that a fit depends on, beside the material. Profiles that give the same settings share a fit.
struct FitSettings {
  Profile profile;                   // without what the fit draws for itself, or has no useful derivative
  std::optional<Scatter> scatter{};  // which `local_scatter` stands in for
  std::optional<double> upscale{};   // of the upscaler that the profile's clamp stands in for
  double effort = 1;                 // a factor on the time that it takes
};

FitSettings fit_settings(Profile profile, double effort);

// The maps alone: flat, upright, over plain skin.
Material material_to_fit(const Material& material);

}  // namespace glint
