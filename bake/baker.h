// Builds several chains from one recipe, or from one set of painted maps, and does what they share once.
#pragma once

#include <map>

#include "bake/chains/chain.h"

namespace glint {

struct ChainRequest {
  const Chain* chain = nullptr;
  bool regions_choose = false;  // a region's own chain comes before `chain`
};

class Baker {
 public:
  // Bakes the texels in `needs`, and may bake more.
  Baker(const Recipe& recipe, const TexelNeeds& needs, std::span<const ChainRequest> requests);
  // From level 0 of the maps.
  Baker(const Material& painted, std::span<const ChainRequest> requests);

  // A recipe's level 0, alone.
  Maps level0() const;

  // Sets the maps of a material to those of one of the requests.
  void apply(const ChainRequest& request, Material& material) const;

  // Whether a request leaves any part to be fitted; and the areas, in mm, that have another chain.
  bool fits(const ChainRequest& request) const;
  std::vector<Box> unfitted_areas(const ChainRequest& request) const;

  const Catalogue& catalogue() const { return catalogue_; }

  // The chain that a request gives a region.
  static const Chain& chain_of(const ChainRequest& request, std::string_view own, bool grain);

 private:
  void find_chains(std::span<const ChainRequest> requests);
  void build_chains(const Maps& top, const Maps& flake_top, bool has_mask);
  Maps compose(const ChainRequest& request) const;

  Catalogue catalogue_;
  TexelNeeds needs_;
  MipChain pigment_coverage_ = MipChain::uniform(1);
  MipChain alpha_ = MipChain::uniform(1);
  Maps top_;
  PlanePtr covered_mask_;  // level 0's, times the pigment's coverage
  bool painted_ = false;
  std::map<const Chain*, Maps> built_;
};

}  // namespace glint
