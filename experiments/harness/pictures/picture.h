// Pictures of what is measured.
#pragma once

#include "experiments/harness/reading/experiment.h"
#include "experiments/harness/running/memory.h"

namespace glintsim {

struct PictureOptions {
  std::vector<std::string> stages = {"after"};
  std::optional<Direction> light;  // by default, 30° off the normal at an azimuth of 30°
  std::string region;              // by default, the first
  std::optional<Vec2> crop_mm;     // about the region's centre
  int zoom = 1;
};

// Shows the experiment's chains side by side, at its one scale and under its first profile. It is meant for `file`:
// .png, .exr or .gif; a GIF shows the experiment's motion, or else the light's sweep around the lid.
std::string render_picture(const Experiment& experiment, const PictureOptions& options, const Path& file,
                           const MemoryBudget& budget);

struct Swatches {
  std::string caption;
  std::vector<std::string> chains;
  std::vector<std::pair<std::string, std::vector<std::string>>> rows;  // a scale, and a PNG for each chain
};

Swatches render_swatches(const Experiment& experiment, const MemoryBudget& budget);

}  // namespace glintsim
