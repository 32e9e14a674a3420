// What a stage of the pipeline holds, as an image.
#pragma once

#include "sim/pipeline/shot.h"

namespace glintsim {

struct View {
  std::string_view name;
  bool is_light;  // otherwise its values are in [0, 1], and are shown without tone mapping
  // RGB over `rect`, in the last frame of the jitter cycle.
  Image (*render)(const Shot& shot, std::span<const GBuffer> cycle, const Light& light, const Rect& rect);
};

std::span<const View> views();

// RGB from an image that may hold luminance alone.
Image as_rgb(const Image& image, const Rect& rect);

}  // namespace glintsim
