// From arguments to what the library takes.
#include <algorithm>

#include "experiments/cli/arguments.h"

namespace glintsim {

Request Arguments::request(const std::string& experiment) const {
  Request request = {.experiment = experiment, .settings = options};
  for (const std::string& text : settings) request.settings.push_back(parse_setting(text));
  return request;
}

Request Arguments::material_request() const {
  Request whole = request({});
  if (!inputs.empty()) whole.materials = {inputs[0]};
  if (inputs.empty() &&
      std::ranges::any_of(options, [](const Setting& option) { return option.key.starts_with("maps."); }))
    whole.materials.emplace_back();
  return whole;
}

}  // namespace glintsim
