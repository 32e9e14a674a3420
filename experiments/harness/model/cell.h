// A cell is all that its figures depend on, as one value. Nothing else reaches the code that measures it.
#pragma once

#include "experiments/harness/model/chain_spec.h"
#include "sim/formats/map_writer.h"
#include "sim/render/profile.h"
#include "sim/scene/scene.h"

namespace glint {

// One named way of seeing a material. What it changes is in the setup that holds it.
struct Condition {
  std::string name;  // empty where an experiment has none
  std::string description;
  std::vector<Scale> framings;  // unless the experiment has scales of its own
};

// How a material is stored, seen and judged.
struct Setup {
  Profile profile;
  Scene scene;
  Storage storage = Storage::kFloat;
  std::optional<float> threshold;
  double fit_effort = 1;
  bool moves = false;
  bool skip = true;
  Condition condition{};
  // Where the condition changes the profile. One texture is shipped to every player, so a fit is for the experiment's.
  std::optional<Profile> experiments_profile{};

  const Profile& fit_profile() const { return experiments_profile ? *experiments_profile : profile; }
};

// Its larger parts are shared with other cells.
struct Cell {
  std::shared_ptr<const MaterialSpec> material;  // with its seed, and at the scale that its lid gives it
  std::shared_ptr<const ChainSpec> chain;
  std::shared_ptr<const Setup> setup;
  std::shared_ptr<const std::vector<std::string>> metrics;
  size_t region = 0;
  Scale scale{};
  std::optional<Box> part{};  // of the region's UVs, where only that is wanted

  bool is_truth() const { return chain->kind == ChainSpec::Kind::kTruth; }
  std::string region_name() const { return material->region_name(region) + (part ? " (a part)" : ""); }
  std::string_view chain_name() const { return glint::chain_name(*material, *chain, region); }
};

// One for each of a cell's metrics.
using Values = std::vector<double>;

}  // namespace glint
