// The maps of each of a subject's chains. They depend on the subject and the condition, and on nothing else.
#pragma once

#include "experiments/harness/model/experiment.h"
#include "experiments/harness/study/loaded_material.h"

namespace glint {

// With kLittle, a recipe's levels may be drawn on demand. Only flat, upright cameras can read those, as floats.
enum class Holding : std::uint8_t { kEverything, kLittle };

class ChainMaps {
 public:
  // Bakes the texels in `needs`, and may bake more.
  ChainMaps(const LoadedMaterial& subject, std::span<const ChainSpec> chains, const TexelNeeds& needs,
            std::optional<uint64_t> seed, Holding holding = Holding::kEverything);

  // Level 0, as the truth takes it.
  const Material& source() const { return source_; }
  // One for each chain, as stored under the condition. They last until the next call.
  const std::vector<Material>& materials(const Condition& condition);
  // From now on only these texels are read, so only they need pass through storage.
  void narrow(const TexelNeeds& needs);
  // Where a chain has drawn flakes, or the subject is a recipe.
  const Catalogue& catalogue();

  // Conditions with the same key have the same maps.
  std::string key_of(const Condition& condition) const;

 private:
  std::vector<Material> with_maps(std::vector<Maps> baked) const;
  std::vector<Material> bake_painted(std::span<const ChainRequest> requests);
  std::vector<Material> bake_recipe(std::vector<ChainRequest> requests, const TexelNeeds& needs, Holding holding);
  Material unbaked(const ChainSpec& chain, std::optional<uint64_t> seed) const;

  const LoadedMaterial& subject_;
  std::span<const ChainSpec> chains_;
  TexelNeeds needs_;
  std::optional<Baker> baker_;
  std::optional<Catalogue> recovered_;
  Material source_;
  std::vector<Material> baked_;
  std::string fitted_for_;
  std::vector<Material> fitted_;
  std::string stored_for_;
  std::vector<Material> stored_;
};

Threshold threshold_of(const LoadedMaterial& subject, const Condition& condition);

}  // namespace glint
