#include "tests/scenario.h"

#include "experiments/harness/config/profile_spec.h"
#include "experiments/harness/config/yaml.h"

namespace glint {

std::string small_material(std::string_view flakes, std::string_view pigment, std::string_view more) {
  return fmt::format(
      "{{texture: {{size: [256, 128], window: [0, 0, 1, 1], mm_per_uv: [16, 8]}}, pigment: {{{}}}, "
      "regions: [{{rect: [0.31, 0.27, 0.68, 0.74], flakes: {{{}}}}}], {}}}",
      pigment, flakes, more);
}

Experiment experiment_from(const std::string& yaml) { return read_experiment(parse_yaml(yaml, {"test"})); }

Profile profile_from(const std::string& yaml) {
  Node node = load_profile(parse_yaml(yaml, {"test"}));
  return read_profile(node);
}

Scenario::Scenario(const std::string& yaml)
    : job_(experiment_from(yaml), 0, cache_, {}),
      baked_(job_.bake(TexelNeeds::everything(job_.subject().material().size))) {}

}  // namespace glint
