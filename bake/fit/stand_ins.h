// What a fit renders in place of the user's profile and material.
#pragma once

#include "sim/render/profile.h"

namespace glint {

// The lighting of the profile, with what has no useful derivative or is slow left out.
Profile profile_to_fit(Profile profile);

// The maps alone: flat, upright, over plain skin.
Material material_to_fit(const Material& material);

}  // namespace glint
