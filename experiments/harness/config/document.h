// An experiment's tree, with its materials and profiles in place of their names. It goes no further than config/.
#pragma once

#include "experiments/harness/config/experiment_reader.h"
#include "experiments/harness/config/yaml/inputs.h"

namespace glint {

// The keys of an experiment that each point of a sweep has for itself, beside its material and its profiles.
constexpr std::array<std::string_view, 9> kPointKeys = {"view",      "lid",  "lights",     "motion", "storage",
                                                        "threshold", "skip", "fit_effort", "camera"};

// What a key of `--set` or `sweep` belongs to.
enum class KeyOwner : std::uint8_t { kExperiment, kMaterial, kProfile };

struct RoutedKey {
  KeyOwner owner;
  std::string path;  // within its owner

  // Whether each point of a sweep has its own value. The lists that make cells are shared.
  bool is_in_point() const;
  std::string path_in_point() const;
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
  Node shared;                                     // the point's keys, and the lists of profiles and conditions
  std::vector<std::optional<Node>> chain_folders;  // for each chain that is one, its material
  Configuration common;                            // what no sweep changes
  Sweep sweep;
  std::vector<SweptValues> swept;   // for each of its axes
  std::vector<std::string> layers;  // what messages call each layer of nodes
  mutable Inputs inputs;

  // All of one point's settings. A swept value that undoes another, or a setting, is an InputError.
  Node at(size_t material, size_t point) const;
  // Resolves that tree in place.
  Configuration read(Node& point, std::optional<uint64_t> seed) const;
  // The first point, and those that differ from it in one value.
  std::vector<size_t> points_of_each_value() const;
};

// Marks a value as lying over all earlier ones.
void add_layer(std::string name, std::span<Node> values, Document& document);
// A key that `settings` fix is no longer swept.
void read_sweep(Node& sweep, std::span<const Setting> settings, Document& document);
void add_axis(const Node& list, Document& document);

Archive make_archive(const Document& document, std::span<const uint64_t> seeds);

}  // namespace glint
