// Between the public types and the harness's own.
#pragma once

#include "experiments/harness/report/checks/checks.h"
#include "experiments/harness/study/runner.h"
#include "glintsim/glintsim.h"

namespace glintsim {

struct Results::Contents {
  glint::Run run;
  glint::Published published{};
};

struct Checks::Contents {
  std::vector<glint::Suite> suites;
  std::vector<std::string> notes;
};

glint::Experiment read_request(const Request& request);

// A caller's levels, checked. An image may be left out only if `optional` says so; errors name `owner`.
void check_levels(const std::vector<Level>& levels, glint::Size size, bool optional, const std::string& owner);
const Image& image_of(const Level& level, size_t role);
glint::Maps to_maps(const std::vector<Level>& levels);
// One map's levels, as a file in memory.
glint::InputFilePtr to_file(const std::vector<Level>& levels, size_t role);

Image to_image(std::span<const glint::Plane* const> planes, const glint::Rect& rect);
Level to_level(const glint::Material& material, int level);

}  // namespace glintsim
