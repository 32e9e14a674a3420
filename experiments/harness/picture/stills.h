// Still pictures of a part of what a camera sees.
#pragma once

#include "experiments/harness/model/cell.h"
#include "sim/render/renderer.h"

namespace glint {

// At most so many millimetres, and so many pixels, about the middle of what a camera measures.
Rect framed(const Camera& camera, const std::optional<Vec2>& crop_mm, Size most = {1 << 30, 1 << 30});

// A mesh goes on past its region, so a crop may be larger than that, and a camera shows its whole screen.
Rect framed_on_mesh(const Camera& camera, Size screen, const std::optional<Vec2>& crop_mm);

// `chosen`, or else one of the setup's own: of plain lights, the nearest to (30°, 30°).
Light light_to_show(const Setup& setup, const std::optional<Direction>& chosen = {});

// One picture for each light, rendered tile by tile.
std::vector<Image> render_stills(const Renderer& renderer, const Rect& rect, std::span<const Light> lights,
                                 Stage stage = Stage::kShown);

}  // namespace glint
