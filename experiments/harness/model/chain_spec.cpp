#include "experiments/harness/model/chain_spec.h"

namespace glint {

std::vector<std::string> chain_names() {
  std::vector<std::string> names = {std::string(kTruthChain), std::string(kStoredChain)};
  for (const Chain& chain : chains()) names.emplace_back(chain.name);
  return names;
}

ChainSpec default_chain(const MaterialSpec& spec, std::string_view for_recipe, std::string_view for_bare_maps) {
  if (spec.recipe() != nullptr) return ChainSpec::baked(for_recipe, true);
  return spec.has_stored_chain() ? ChainSpec() : ChainSpec::baked(for_bare_maps);
}

std::string_view chain_name(const MaterialSpec& spec, const ChainSpec& chain, size_t region) {
  if (!chain.request.regions_choose || chain.request.chain == nullptr) return chain.name;
  const RegionRecipe& contents = spec.recipe()->contents[region];
  return chain.request.chain_for(contents.chain, contents.grain.has_value()).name;
}

int level_count(const MaterialSpec& spec, const ChainSpec& chain) {
  const MapSpec* lead =
      chain.kind == ChainSpec::Kind::kStored && spec.maps() != nullptr ? spec.maps()->lead() : nullptr;
  if (lead == nullptr || (lead->is_bare() && spec.has_stored_chain())) return spec.size.full_levels();
  return lead->info.level_count;
}

}  // namespace glint
