// A still camera through the whole pipeline.
#pragma once

#include "sim/render/renderer.h"
#include "sim/render/threshold/highlights.h"

namespace glint {

// `stages` must outlive the result.
std::unique_ptr<Still> filtered_still(const Stages& stages, const Rect& pixels, HighlightSource highlights);

}  // namespace glint
