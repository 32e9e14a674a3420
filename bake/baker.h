// Bakes any part of several chains, from one recipe or from one set of painted maps, and does what they share once.
#pragma once

#include <map>

#include "bake/chains/chain.h"
#include "bake/flakes/pigment_coverage.h"

namespace glint {

struct ChainRequest {
  const Chain* chain = nullptr;  // with none, it asks for a recipe's level 0 alone
  bool regions_choose = false;   // a region's own chain comes before `chain`

  bool operator==(const ChainRequest&) const = default;
  // The chain that it gives a region.
  const Chain& chain_for(std::string_view own, bool is_grain) const;
};

class Baker {
 public:
  // Gets ready to bake the texels in `needs`.
  Baker(const Recipe& recipe, const TexelNeeds& needs, std::span<const ChainRequest> requests);
  // From level 0 of the maps, which are baked whole.
  Baker(const Material& painted, std::span<const ChainRequest> requests);
  Baker(const Baker&) = delete;
  Baker& operator=(const Baker&) = delete;
  ~Baker() = default;

  // What it is ready for. That is more than was asked, if a chain reads more.
  const TexelNeeds& needs() const { return needs_; }

  // The maps of each request. They hold the texels in `needs`, and may hold more. Chains share what planes they can.
  std::vector<Maps> bake(const TexelNeeds& needs, std::span<const ChainRequest> requests) const;

  // The chain of each patch under a request; its own, if there are none.
  std::vector<const Chain*> chains_of(const ChainRequest& request) const;
  // Whether a request leaves any part to be fitted; and the areas, in mm, that have another chain.
  bool fits(const ChainRequest& request) const;
  std::vector<Box> unfitted_areas(const ChainRequest& request) const;

  const Catalogue& catalogue() const { return catalogue_; }

 private:
  using Built = std::map<const Chain*, Maps>;

  Built built_for(std::span<const ChainRequest> requests) const;
  void plan(const Built& built);
  Maps top_level(const Rect& rect) const;
  // `deep` has the parents of `needs`, if a chain averages.
  void build(const TexelNeeds& needs, const TexelNeeds& deep, const Maps& top, Built& built) const;

  Catalogue catalogue_;
  TexelNeeds needs_;
  std::map<const Chain*, std::vector<Redraw>> plans_;

  // Of a recipe.
  std::optional<LevelDrawing> top_;
  std::optional<PigmentCoverage> coverage_;

  // Of painted maps.
  std::optional<Maps> painted_;  // level 0
  MipChain flake_mask_;
  MipChain alpha_ = MipChain::uniform(1);
  bool has_mask_ = true;
};

}  // namespace glint
