// glintsim for other programs. Both functions may be called from several threads. They throw std::runtime_error, with
// the message that the command would print.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace glintsim {

// One figure, as a row of the CSV has it.
struct Row {
  std::string material;
  std::string region;
  std::string chain;
  std::string profile;
  std::optional<int> level;
  std::optional<double> mm_per_pixel;
  std::optional<std::uint64_t> seed;
  std::string metric;
  double value = 0;
  std::map<std::string, std::string> swept;
};

// `experiment` is a path or a built-in name. Each setting is KEY=VALUE, as for --set.
std::vector<Row> run(const std::string& experiment, const std::vector<std::string>& settings = {});

// The same for a material: measure("lid.yaml", {"levels=2", "metrics=sparkle_pct"}).
std::vector<Row> measure(const std::string& material, const std::vector<std::string>& settings = {});

const char* version();

}  // namespace glintsim
