#include "tests/scenario.h"

#include "experiments/harness/config/experiment_reader.h"
#include "experiments/harness/config/material/readers.h"
#include "experiments/harness/config/yaml/yaml.h"

namespace glint {

std::string small_material(std::string_view flakes, std::string_view pigment, std::string_view more) {
  return fmt::format(
      "{{texture: {{size: [256, 128], window: [0, 0, 1, 1], mm_per_uv: [16, 8]}}, pigment: {{{}}}, "
      "regions: [{{rect: [0.31, 0.27, 0.68, 0.74], flakes: {{{}}}}}], {}}}",
      pigment, flakes, more);
}

Experiment experiment_from(const std::string& yaml) { return read_experiment(parse_yaml(yaml, {"test"})); }

Profile profile_from(const std::string& yaml) {
  Inputs inputs;
  Node node = load_profile(parse_yaml(yaml, {"test"}), inputs);
  return read_profile(node);
}

Scenario::Scenario(const std::string& yaml)
    : job_(experiment_from(yaml), JobPlace{}, cache_),
      bakery_(job_.subject, job_.chains, TexelNeeds::everything(job_.subject.material().size), {}),
      materials_(bakery_.materials(job_.conditions[0])) {}

Shot Scenario::shot(size_t cell) const {
  const Cell& own = job_.cells[cell];
  return job_.shot(own, materials_[own.chain], job_.is_truth(own));
}

double Scenario::figure(const std::string& metric, size_t cell) const {
  const Renderer renderer(shot(cell));
  const Renderer truth = job_.truth(job_.cells[cell], bakery_.source());
  const Comparands group = {{&renderer}, needs_truth({&metric, 1}) ? &truth : nullptr};
  return measure({&group, 1}, {&metric, 1})[0][0].at(metric);
}

std::vector<float> values(const Plane& plane) {
  std::vector<float> all;
  for (int y = plane.rect().y0; y < plane.rect().y1; ++y)
    all.insert(all.end(), plane.row(y), plane.row(y) + plane.rect().width());
  return all;
}

}  // namespace glint
