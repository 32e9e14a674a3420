// The maps of the chains that some cells of one material have.
#pragma once

#include "experiments/harness/model/digest.h"
#include "experiments/harness/study/loaded_material.h"

namespace glint {

// With kLittle, a recipe's levels may be drawn on demand. Only flat, upright cameras can read those, as floats.
enum class Holding : std::uint8_t { kEverything, kLittle };

class ChainMaps {
 public:
  // All of a setup that the maps depend on: a fit's settings, if any chain is fitted, and the storage.
  using Key = std::pair<Digest, Storage>;

  // Bakes the texels in `needs`, and may bake more.
  ChainMaps(const LoadedMaterial& loaded, std::span<const Cell> cells, TexelNeeds needs,
            Holding holding = Holding::kEverything);

  const LoadedMaterial& loaded() const { return loaded_; }
  // Level 0, as the truth takes it.
  const Material& source() const { return source_; }
  Key key_of(const Setup& setup) const;
  // Of one of the cells. It lasts until a cell with another key is asked for, and until then any thread may ask.
  const Material& of(const Cell& cell);
  // A recipe's flakes, or those that are found in painted maps.
  const Catalogue& catalogue();

 private:
  std::vector<Material> with_maps(std::vector<Maps> baked) const;
  std::vector<Material> bake_painted(std::span<const ChainRequest> requests);
  std::vector<Material> bake_recipe(std::vector<ChainRequest> requests, Holding holding);
  Material unbaked(const ChainSpec& chain) const;
  bool fits(const ChainSpec& chain) const;
  void prepare(const Setup& setup);

  const LoadedMaterial& loaded_;
  TexelNeeds needs_;
  std::vector<std::shared_ptr<const ChainSpec>> chains_;  // each once
  std::map<std::shared_ptr<const ChainSpec>, size_t> places_;
  std::optional<Baker> baker_;
  std::optional<Catalogue> recovered_;
  Material source_;

  // Each has a material for each chain, and is made from the one before.
  std::vector<Material> baked_;
  std::vector<Material> fitted_;
  std::vector<Material> stored_;
  std::optional<Key> key_;  // of the last two
};

}  // namespace glint
