#include "bake/fit/stand_ins.h"

#include "sim/core/names.h"
#include "sim/texture/resample.h"

namespace glint {

Profile profile_to_fit(Profile profile) {
  profile.image_stages.clear();
  profile.coarse_shading = false;
  if (profile.upscaler) {
    // FSR 2 has no useful derivative. Like it, this filter takes the mean of tone-mapped colours. Near
    // native size, FSR 2 keeps lone pixels, as a clamp to the range of 3 × 3 does.
    const bool native = profile.upscaler->upscale < 1.25;
    profile.temporal = {.window = &find_named(clamp_windows(), native ? "3x3" : "cross", "window"),
                        .rule = &find_named(clamp_rules(), native ? "minmax" : "sigma", "clamp"),
                        .space = &find_named(colour_spaces(), "reinhard", "space")};
    profile.upscaler.reset();
  }
  profile.blending.gbuffer_bits = 0;
  profile.filtering.dropped_mips = 0;
  profile.jitter_frames = std::min(profile.jitter_frames, 8);
  if (profile.scatter) profile.scatter->own_share = 0;
  if (profile.temporal) profile.temporal->per_channel = true;
  return profile;
}

Material material_to_fit(const Material& material) {
  Material plain = {{kUnitBox, material.window.texel_mm({1, 1})},
                    material.size,
                    material.maps,
                    material.decal,
                    material.skin,
                    {},
                    {}};
  plain.decal.secondary_influence = 0;
  for (MipChain& chain : plain.skin) chain = MipChain::uniform((*plane_of(chain, {1, 1}, {0, 0, 1, 1}))(0, 0));
  return plain;
}

}  // namespace glint
