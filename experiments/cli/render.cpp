#include "experiments/cli/console.h"
#include "experiments/cli/request.h"
#include "experiments/harness/pictures/picture.h"
#include "experiments/harness/settings/yaml.h"

namespace glintsim {

int render_command(const Arguments& arguments) {
  const auto pair = [](const std::string& text, std::string origin) {
    return parse_argument(fmt::format("[{}]", text), std::move(origin));
  };
  PictureOptions options = {
      .stages = arguments.stages, .light = {}, .region = arguments.region, .crop_mm = {}, .zoom = arguments.zoom};
  if (!arguments.light.empty()) options.light = as_direction(pair(arguments.light, "--light"), 90);
  if (!arguments.crop.empty()) {
    const std::vector<double> mm = as_numbers(pair(arguments.crop, "--crop"), 2, {0.01, 1e5}, "WIDTH,HEIGHT in mm");
    options.crop_mm = {mm[0], mm[1]};
  }
  Experiment experiment = material_experiment(arguments);
  if (experiment.default_scales) experiment.scales = {{.mm_per_pixel = 0.1}};
  if (experiment.scales.size() != 1 || experiment.all_levels || experiment.profiles.size() != 1) {
    throw InputError("a picture has one profile, and one level or framing; give one of each");
  }
  const Path out = arguments.out;
  write_file(out, render_picture(experiment, options, out, run_options(arguments).memory));
  tell(fmt::format("Wrote {}.", arguments.out));
  return kDone;
}

}  // namespace glintsim
