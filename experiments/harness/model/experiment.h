// An experiment, as typed values: materials and setups, and the sweep that varies them.
#pragma once

#include <map>
#include <set>

#include "experiments/harness/model/cell.h"
#include "experiments/harness/model/expectation.h"
#include "experiments/harness/model/sweep.h"
#include "sim/core/error.h"

namespace glint {

constexpr size_t kMostCells = 10000000;

// One material at one point of the sweep, with one seed: an experiment that stands alone.
struct Configuration {
  std::shared_ptr<const MaterialSpec> material;
  std::vector<std::shared_ptr<const Setup>> setups;  // for each profile, one for each condition
  std::vector<ChainSpec> chains;                     // none: the material's, or each region's, own
  std::vector<Scale> scales;                         // none, without `all_levels`: the usual ones
  bool all_levels = false;                           // before `scales`
  std::vector<std::string> metrics;                  // none: the usual ones
  std::optional<uint64_t> seed;                      // none: the recipe's own

  // Cameras on a mesh may, and results could not tell them apart.
  bool repeats_a_framing() const {
    std::set<std::pair<int, double>> seen;
    return std::ranges::any_of(scales,
                               [&](const Scale& one) { return !seen.emplace(one.level, one.mm_per_pixel).second; });
  }
};

inline const std::vector<std::string>& default_metrics() {
  static const std::vector<std::string> kNames = {"sparkle_pct", "sparkle_before_pct"};
  return kNames;
}

// The default where there are conditions.
inline const std::vector<std::string>& card_metrics() {
  static const std::vector<std::string> kNames = {"peak_kept_pct", "grain_error_pct", "flip_error"};
  return kNames;
}

// The condition that `inspect` and `bake` add to the card for the lights, view or motion that they were given.
constexpr std::string_view kOwnCondition = "yours";

// What runs an experiment again anywhere: every setting written out, and the files that they name.
struct Archive {
  std::string yaml;
  std::string json;
  std::map<std::string, InputFilePtr> files;  // by the names that the settings give them
};

// The first curve of a report.
struct Plot {
  std::optional<size_t> x_axis;  // of the sweep; otherwise the scale
  std::string metric;
};

// The last step of a key that a setting or a sweep gives.
struct GivenKey {
  std::string name;
  std::string place;  // for messages
  bool is_in_a_file = false;
};

struct Experiment {
  std::string name;
  std::string place;         // for messages
  std::optional<Path> file;  // none if it is built in, or was not read from one
  std::vector<std::string> notes;

  Sweep sweep;
  std::vector<GivenKey> given_keys;
  size_t material_count = 0;
  // A sweep may have millions of points, so each is read when it is asked for. It is a pure function.
  std::function<Configuration(size_t material, size_t point, std::optional<uint64_t> seed)> configuration;
  std::function<Archive()> archive;
  // Whether a file is one that it has read or named.
  std::function<bool(const Path&)> reads;

  std::vector<std::string> metrics;  // that it names
  std::vector<uint64_t> seeds;       // none: the recipe's own

  Plot plot;
  std::vector<Expectation> expectations;
  Published published;
  std::optional<Path> baseline;
  std::string baseline_place;
  double baseline_tolerance = 0.002;
  double baseline_tolerance_pct = 0.5;

  std::optional<uint64_t> first_seed() const { return seeds.empty() ? std::nullopt : std::optional(seeds[0]); }
};

[[noreturn]] inline void refuse_cell_count(const Experiment& experiment, double cells) {
  throw InputError("{}: this is at least {:.3g} cells, and the limit is {}; sweep fewer values, or split the study",
                   experiment.place, cells, kMostCells);
}

}  // namespace glint
