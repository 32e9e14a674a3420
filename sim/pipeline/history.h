// The temporal filter for every pixel of a rectangle, and what is shown after it.
#pragma once

#include "sim/pipeline/lit_frame.h"

namespace glintsim {

// Turns each lit frame of a still cycle into its steady history, which is smaller by the filter's reach.
void settle_cycle(const Profile& profile, std::span<LitFrame> cycle);

// Turns a lit frame into its history, given the last one as it is seen now.
void advance_frame(const Profile& profile, const Image& reprojected, LitFrame& frame);

// Catmull-Rom. Reads `history_needed` of the history.
Image reproject(const Image& history, const Camera& earlier, const Camera& now, const Rect& rect);
Rect history_needed(const Camera& earlier, const Camera& now, const Rect& rect);

// Turns history into the linear image on the screen.
void show(const Shot& shot, const GBuffer& gbuffer, const Light& light, LitFrame& frame);

// The frames of a still cycle, lit over `rect` and the filter's reach; then, in place, as they are shown over `rect`.
std::vector<LitFrame> light_cycle(const Shot& shot, std::span<const GBuffer> cycle, const Light& light,
                                  const Rect& rect);
void show_cycle(const Shot& shot, std::span<const GBuffer> cycle, const Light& light, std::span<LitFrame> frames);

}  // namespace glintsim
