// Pictures of what is measured.
#pragma once

#include "experiments/harness/picture/display.h"
#include "experiments/harness/study/renderers.h"

namespace glint {

struct PictureOptions {
  std::vector<std::string> stages = {"after"};
  std::optional<Direction> light{};  // by default, 30° off the normal at an azimuth of 30°
  std::string region{};              // by default, the first
  std::optional<Vec2> crop_mm{};     // about the region's centre
  int zoom = 1;
  std::string tone = "agx";
};

// Shows the experiment's chains side by side, at its one scale and under its one profile; where it names none, the
// truth and the material's own. The file is a .png, .exr or .gif. A GIF shows the motion, or else the light going
// round.
void write_picture(const Experiment& experiment, const PictureOptions& options, const Path& file);

// The linear values of one chain and one stage.
Image render_linear(const Experiment& experiment, const PictureOptions& options);

}  // namespace glint
