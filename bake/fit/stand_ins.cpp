#include "bake/fit/stand_ins.h"

#include <utility>

#include "sim/core/names.h"
#include "sim/texture/resample.h"

namespace glint {

FitSettings fit_settings(Profile profile, double effort) {
  std::optional<double> upscale;
  if (const Upscaler* upscaler = profile.upscaler()) {
    // FSR 2 has no useful derivative. Like it, this filter takes the mean of tone-mapped colours. Near
    // native size, FSR 2 keeps lone pixels, as a clamp to the range of 3 × 3 does.
    upscale = upscaler->upscale;
    const bool native = *upscale < 1.25;
    profile.temporal = Clamp{.window = &find_named(clamp_windows(), native ? "3x3" : "cross", "window"),
                             .rule = &find_named(clamp_rules(), native ? "minmax" : "sigma", "clamp"),
                             .space = &find_named(colour_spaces(), "reinhard", "space")};
  }
  if (auto* clamp = std::get_if<Clamp>(&profile.temporal)) clamp->per_channel = true;
  profile.name.clear();
  profile.image_stages.clear();
  profile.coarse_shading = false;
  profile.blending.gbuffer_bits = 0;
  profile.filtering = {.anisotropy = profile.filtering.anisotropy};
  profile.jitter_frames = std::min(profile.jitter_frames, 8);
  const std::optional<Scatter> scatter = std::exchange(profile.scatter, std::nullopt);
  return {std::move(profile), scatter, upscale, effort};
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
