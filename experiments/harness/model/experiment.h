// An experiment, as typed values: materials and conditions, and the sweep that varies them.
#pragma once

#include <map>

#include "experiments/harness/model/chain_spec.h"
#include "experiments/harness/model/expectation.h"
#include "experiments/harness/model/sweep.h"
#include "sim/core/error.h"
#include "sim/formats/map_writer.h"
#include "sim/render/shot.h"

namespace glint {

constexpr size_t kMostCells = 10000000;

// The part of an experiment that is neither material nor profile, and that a sweep can change.
struct Setup {
  Scene scene;
  Storage storage = Storage::kFloat;
  std::optional<float> threshold;
  double fit_effort = 1;
  bool moves = false;
  bool shows_levels = true;  // as its profile can
  bool skip = true;
  std::string lid_place;  // for messages
};

// A profile and a setup, at one point of the sweep.
struct Condition {
  uint32_t point = 0;
  Profile profile;
  Setup setup;
  std::string digest;      // of every setting of both
  std::string fit_digest;  // of those that a fitted chain depends on
};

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

struct Experiment {
  std::string name;
  std::string place;         // for messages
  std::optional<Path> file;  // none if it is built in, or was not read from one
  std::vector<std::string> notes;

  Sweep sweep;
  size_t material_count = 0;
  size_t profile_count = 0;
  // A sweep may have millions of points, so these are read when asked for. Both are pure functions.
  std::function<MaterialSpec(size_t material, size_t point, std::optional<uint64_t> seed)> material;
  std::function<Condition(size_t profile, size_t point)> condition;
  std::function<Archive()> archive;
  // Whether a file is one that it has read or named.
  std::function<bool(const Path&)> reads;

  std::vector<ChainSpec> chains;  // none: each material's, or each region's, own
  std::vector<Scale> scales;
  bool all_levels = false;      // before `scales`
  bool default_scales = false;  // those that a material or a lid cannot have are left out
  std::vector<std::string> metrics;
  bool default_metrics = false;
  std::vector<uint64_t> seeds;  // none: the recipe's own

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
