// An experiment: materials, profiles and a setup, and the sweep that varies them.
#pragma once

#include "experiments/harness/reading/expectation.h"
#include "experiments/harness/reading/material_spec.h"
#include "experiments/harness/reading/setup.h"

namespace glintsim {

constexpr size_t kMostCells = 10000000;

// What a key of `--set` or `sweep` belongs to.
enum class KeyOwner : std::uint8_t { kExperiment, kMaterial, kProfile };

struct SweepAxis {
  std::string key;   // as it was written
  std::string path;  // within its owner
  KeyOwner owner;
  std::vector<Node> values;
  std::vector<std::string> labels;

  // Whether its values need bakes of their own.
  bool changes_maps() const;
};

// KEY=VALUE, with the value already a node.
struct Setting {
  std::string key;
  Node value;
};

Setting parse_setting(std::string_view text);

struct Experiment {
  std::string name;
  Node document;  // with its materials, profiles and published figures in place of their names
  std::vector<Node> materials;
  std::vector<Node> profiles;
  Node setup;
  std::vector<SweepAxis> axes;

  std::vector<std::string> chains;  // none: each material's, or each region's, own
  std::vector<Scale> scales;
  bool all_levels = false;      // before `scales`
  bool default_scales = false;  // those that a material or a lid cannot have are left out
  std::vector<std::string> metrics;
  bool default_metrics = false;
  std::vector<uint64_t> seeds;  // none: the recipe's own

  std::vector<Expectation> expectations;
  Published published;
  std::optional<Path> baseline;
  double baseline_tolerance = 0.002;
  double baseline_tolerance_pct = 0.5;

  // The sweep's points are numbered with the last axis running fastest.
  size_t point_count() const;
  size_t value_index(size_t point, size_t axis) const;
  // `tree` with the point's values of one owner's axes.
  Node at_point(Node tree, KeyOwner owner, size_t point) const;
};

// The mapping of an experiment that has only a material.
Node experiment_on(const Node& material);

// `reference` is a path, a built-in name or a mapping.
Experiment read_experiment(const Node& reference, std::span<const Setting> settings = {});

}  // namespace glintsim
