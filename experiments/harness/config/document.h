// An experiment's tree, with its materials and profiles in place of their names. It goes no further than this folder.
#pragma once

#include "experiments/harness/config/experiment_reader.h"
#include "experiments/harness/config/material/readers.h"

namespace glint {

// What a key of `--set` or `sweep` belongs to.
enum class KeyOwner : std::uint8_t { kExperiment, kMaterial, kProfile };

struct RoutedKey {
  KeyOwner owner;
  std::string path;  // within its owner
};

// By its first step. "material." or "profile." may stand before it.
RoutedKey route_key(std::string_view key, const Node& blamed);

struct SweptValues {
  RoutedKey key;
  std::vector<Node> values;
};

struct Document {
  Node root;
  std::vector<Node> materials;
  std::vector<Node> profiles;
  Node setup;
  std::vector<std::optional<Node>> chain_folders;  // for each chain that is one, its material
  Sweep sweep;
  std::vector<SweptValues> swept;  // for each of its axes
  mutable Inputs inputs;

  std::span<const Node> trees(KeyOwner owner) const {
    return owner == KeyOwner::kMaterial ? materials : owner == KeyOwner::kProfile ? profiles : std::span(&setup, 1);
  }
  // `tree` with the point's values of one owner's axes.
  Node at_point(Node tree, KeyOwner owner, size_t point) const;
};

// A key that `settings` fix is no longer swept. Axes and settings that would undo each other are an InputError.
void read_sweep(Node& sweep, std::span<const Setting> settings, const Experiment& experiment, Document& document);

// Fails on a value that the experiment's seeds or chains would override.
void check_takes_effect(const RoutedKey& key, const Node& value, bool swept, const Experiment& experiment);

Archive make_archive(const Document& document, std::span<const uint64_t> seeds);

}  // namespace glint
