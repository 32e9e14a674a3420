// A material made ready to measure: its files are loaded, and it can bake any chain.
#pragma once

#include "bake/baker.h"
#include "experiments/harness/reading/material_spec.h"
#include "experiments/harness/running/map_cache.h"
#include "experiments/harness/running/memory.h"
#include "sim/formats/map_writer.h"

namespace glintsim {

struct Region {
  std::string name;
  Shape uv;
};

// One set of maps to measure: a chain that is baked, or with none, the stored maps.
using ChainChoice = ChainRequest;

struct Baked {
  std::vector<Material> materials;  // one for each choice
  std::optional<Baker> baker;
};

class Subject {
 public:
  Subject(MaterialSpec spec, MapCache& cache, const MemoryBudget& budget);

  const MaterialSpec& spec() const { return spec_; }
  // For a recipe, without its maps.
  const Material& material() const { return material_; }
  const Finish& pigment() const { return spec_.recipe.pigment; }
  const std::vector<Region>& regions() const { return regions_; }
  // What was assumed for want of a setting, and what is odd about the files.
  const std::vector<std::string>& notes() const { return notes_; }

  // By name; with none, the stored maps, or each region's own chain and else `fallback`.
  ChainChoice choose(std::string_view name, std::string_view fallback = "nested") const;
  std::string_view chain_name(const ChainChoice& choice, size_t region) const;
  int level_count(const ChainChoice& choice) const;

  double bake_bytes(std::span<const ChainChoice> choices, const TexelNeeds& needs, Storage storage) const;
  Baked bake(std::span<const ChainChoice> choices, const TexelNeeds& needs, Storage storage) const;

 private:
  void load_files(MapCache& cache, const MemoryBudget& budget);
  void assume_what_is_missing();
  void describe_files();
  void note(const std::string& text);

  MaterialSpec spec_;
  Material material_;
  std::vector<Region> regions_;
  std::vector<std::string> notes_;
  double loaded_bytes_ = 0;
};

}  // namespace glintsim
