// One thing to render: a region of a material, in a scene, under one profile, at one level or framing.
#pragma once

#include <functional>

#include "sim/render/profile.h"
#include "sim/render/threshold/threshold.h"
#include "sim/scene/scene.h"

namespace glint {

// How the work is done. None of these changes a figure; tests vary them to show it.
struct Method {
  bool skip = true;
  int tile_side = 0;  // 0: chosen from the apron
  int extra_apron = 0;
};

// Gives the lit values of some pixels.
using Shader = std::function<Image(const LightPass& pass, const Rect& rect)>;

struct Shot {
  const Material& material;
  const Profile& profile;
  const Scene& scene;
  Shape region_uv;
  Scale scale;
  Threshold threshold{};
  Method method{};
  bool truth = false;         // what an ideal camera records of the material's level 0
  std::string region_name{};  // for messages
  Shader shade{};             // in place of `LightPass::shade`
  bool last_frame = false;    // of the scene's motion, in place of the still picture

  // The frame of the motion that it shows; the still picture is frame 0.
  int frame() const { return last_frame ? scene.motion.frames : 0; }
  Camera still_camera() const;
};

}  // namespace glint
