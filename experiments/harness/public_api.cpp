#include "experiments/harness/public/glintsim/glintsim.h"
#include "experiments/harness/running/runner.h"
#include "experiments/harness/settings/yaml.h"

namespace glintsim {
namespace {

std::vector<Row> rows_of(const Node& reference, const std::vector<std::string>& texts) {
  std::vector<Setting> settings(texts.size());
  std::ranges::transform(texts, settings.begin(), parse_setting);
  const Results results = run_experiment(read_experiment(reference, settings));
  std::vector<Row> rows;
  for (const auto& [key, seed, value, threshold] : results.figures) {
    Row& row = rows.emplace_back(
        Row{*key.material, *key.region, *key.chain, *key.profile, {}, {}, seed, *key.metric, value, {}});
    if (key.level >= 0) row.level = key.level;
    if (key.level < 0) row.mm_per_pixel = key.mm_per_pixel;
    for (size_t axis = 0; axis < results.sweep.size(); ++axis)
      row.swept[results.sweep[axis].key] = results.swept_value(key.point, axis);
  }
  return rows;
}

}  // namespace

std::vector<Row> run(const std::string& experiment, const std::vector<std::string>& settings) {
  return rows_of(text_node(experiment, experiment), settings);
}

std::vector<Row> measure(const std::string& material, const std::vector<std::string>& settings) {
  return rows_of(experiment_on(text_node(material, material)), settings);
}

const char* version() { return GLINTSIM_VERSION; }

}  // namespace glintsim
