// Builds what the simulator takes from an experiment's YAML, so that tests state only what they vary.
#pragma once

#include "experiments/harness/study/renderers.h"
#include "sim/metrics/metrics.h"

namespace glint {

// A 16 × 8 mm swatch with texels of 1/16 mm, and a region in its middle. `flakes` and `more` are YAML, without braces.
std::string small_material(std::string_view flakes = "", std::string_view pigment = "covers: window",
                           std::string_view more = "");

Experiment experiment_from(const std::string& yaml);
Profile profile_from(const std::string& yaml);

// The first job of an experiment, with its maps baked whole.
class Scenario {
 public:
  explicit Scenario(const std::string& yaml);
  Scenario(std::string_view material, std::string_view settings)
      : Scenario(fmt::format("{{material: {}, {}}}", material, settings)) {}

  Shot shot(size_t cell = 0) const;
  size_t cell_count() const { return job_.cells.size(); }
  const Material& material(size_t chain = 0) const { return materials_[chain]; }
  const Catalogue& catalogue() const { return bakery_.catalogue(); }
  double figure(const std::string& metric, size_t cell = 0) const;

 private:
  MapCache cache_;
  Job job_;
  mutable ChainMaps bakery_;
  std::vector<Material> materials_;
};

// Of every pixel, row by row.
std::vector<float> values(const Plane& plane);

}  // namespace glint
