#include "experiments/cli/request.h"

#include <charconv>

#include "experiments/cli/console.h"
#include "experiments/harness/settings/yaml.h"

namespace glintsim {
namespace {

std::vector<Setting> settings_of(const Arguments& arguments) {
  std::vector<Setting> settings;
  for (const auto& [key, value] : arguments.options) {
    const auto source = std::make_shared<const Source>(Source{fmt::format("--{}", key), {}, false});
    for_each_node(settings.emplace_back(parse_setting(fmt::format("{}={}", key, value))).value,
                  [&](Node& node) { node.source = source; });
  }
  for (const auto& [role, value] : arguments.maps)
    settings.push_back({fmt::format("maps.{}", role), text_node(value, fmt::format("--{}", role))});
  for (const std::string& text : arguments.settings) settings.push_back(parse_setting(text));
  return settings;
}

Shard parse_shard(const std::string& text) {
  Shard shard = {0, 0};
  const char* end = text.data() + text.size();
  const char* slash = std::from_chars(text.data(), end, shard.index).ptr;
  if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, shard.count).ptr != end || shard.index < 1 ||
      shard.index > shard.count) {
    throw InputError("--shard {}: write I/N with I from 1 to N, as in 1/4", text);
  }
  return shard;
}

}  // namespace

Experiment named_experiment(const Arguments& arguments, const std::string& name) {
  return read_experiment(text_node(name, name), settings_of(arguments));
}

Experiment material_experiment(const Arguments& arguments) {
  if (arguments.inputs.empty() && arguments.maps.empty())
    throw InputError("give a MATERIAL, or maps such as --normal normal.dds");
  const Node material = arguments.inputs.empty() ? parse_argument("{name: maps, maps: {}}", "the maps")
                                                 : text_node(arguments.inputs[0], arguments.inputs[0]);
  return read_experiment(experiment_on(material), settings_of(arguments));
}

RunOptions run_options(const Arguments& arguments) {
  return {.memory = arguments.memory.empty() ? MemoryBudget() : MemoryBudget(arguments.memory),
          .shard = arguments.shard.empty() ? Shard() : parse_shard(arguments.shard),
          .progress = progress_bar()};
}

}  // namespace glintsim
