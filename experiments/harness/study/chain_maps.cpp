#include "experiments/harness/study/chain_maps.h"

#include "bake/chains/accent.h"
#include "bake/fit/fit.h"
#include "bake/flakes/recover.h"
#include "bake/on_demand.h"
#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

using Kind = ChainSpec::Kind;

// A short chain's missing levels are averaged from its last.
MipChain completed(MipChain chain) {
  while (!chain.is_constant() && chain.level_count() < chain.size.full_levels()) {
    const Size size = chain.size.at_level(chain.level_count());
    chain.levels.push_back(plane_of(chain, size, Rect::of(size)));
  }
  return chain;
}

Material level0_of(Material material) {
  for (MipChain& chain : material.maps) {
    chain.levels.resize(std::min(1, chain.level_count()));
    if (chain.size != material.size) chain = completed(chain);  // it is sampled at the normal map's texels
  }
  return material;
}

void lay_folder_over(const std::shared_ptr<const MaterialSpec>& spec, Material& material) {
  MapCache cache;
  const LoadedMaterial levels(spec, cache);
  const MaterialSpec& folder = *spec;
  if (levels.material().size != material.size) {
    throw InputError(
        "the chain {} is {} × {} texels, and its material is {} × {}; make it from that material's level 0",
        folder.name, levels.material().size.width, levels.material().size.height, material.size.width,
        material.size.height);
  }
  for (const MapRole& role : kMapRoles) {
    if ((*folder.maps())[role].given())
      std::copy_n(&levels.material().maps[role.first], role.channel_count, &material.maps[role.first]);
  }
  material.decal.uses_mask = material.decal.uses_mask || folder.decal.uses_mask;
}

void pass_through(Storage storage, const TexelNeeds& needs, Material& material) {
  if (material.accent) pass_through_storage(kMaskRole, storage, {&material.accent->mask, 1});
  parallel_for(kMapRoles.size(), [&](size_t map) {
    const MapRole& role = kMapRoles[map];
    pass_through_storage(role, storage, std::span(material.maps).subspan(role.first, role.channel_count), &needs);
  });
}

}  // namespace

ChainMaps::ChainMaps(const LoadedMaterial& loaded, std::span<const Cell> cells, TexelNeeds needs, Holding holding)
    : loaded_(loaded), needs_(std::move(needs)), source_(level0_of(loaded.material())) {
  Digester digester;
  for (const Cell& cell : cells) {
    const auto same =
        std::ranges::find_if(chains_, [&](const auto& chain) { return digester.same(chain, cell.chain); });
    places_[cell.chain] = same - chains_.begin();
    if (same == chains_.end()) chains_.push_back(cell.chain);
  }
  std::vector<ChainRequest> requests;
  for (const auto& chain : chains_) {
    if (chain->kind == Kind::kBaked) requests.push_back(chain->request);
  }
  std::vector<Material> made =
      loaded.spec().recipe() != nullptr ? bake_recipe(requests, holding) : bake_painted(requests);
  baked_.resize(chains_.size());
  for (size_t i = 0, next = 0; i < chains_.size(); ++i) {
    if (chains_[i]->kind == Kind::kBaked) baked_[i] = std::move(made[next++]);
  }
  parallel_for(chains_.size(), [&](size_t i) {
    if (chains_[i]->kind != Kind::kBaked) baked_[i] = unbaked(*chains_[i]);
  });
}

std::vector<Material> ChainMaps::with_maps(std::vector<Maps> baked) const {
  std::vector<Material> materials(baked.size(), source_);
  for (size_t i = 0; i < baked.size(); ++i) materials[i].maps = std::move(baked[i]);
  return materials;
}

std::vector<Material> ChainMaps::bake_painted(std::span<const ChainRequest> requests) {
  if (requests.empty()) return {};
  const Baker& baker = baker_.emplace(loaded_.material(), requests);
  std::vector<Material> materials = with_maps(baker.bake(baker.needs(), requests));
  // Flakes that are redrawn from maps with no mask get one.
  for (size_t i = 0; i < requests.size(); ++i) materials[i].decal.uses_mask |= requests[i].chain->draws();
  return materials;
}

std::vector<Material> ChainMaps::bake_recipe(std::vector<ChainRequest> requests, Holding holding) {
  const Recipe recipe = loaded_.recipe();
  const bool whole = std::ranges::any_of(chains_, [](const auto& chain) { return chain->folder || chain->function; });
  requests.emplace_back();  // for the source
  const Baker& baker = baker_.emplace(recipe, whole ? TexelNeeds::everything(source_.size) : needs_, requests);
  if (recipe.accent) source_.accent = bake_accent(*recipe.accent, baker.catalogue());
  std::vector<Material> materials = holding == Holding::kLittle && !whole && can_bake_on_demand(baker, requests)
                                        ? bake_on_demand(baker, requests, source_)
                                        : with_maps(baker.bake(baker.needs(), requests));
  source_ = materials.back();
  return materials;
}

Material ChainMaps::unbaked(const ChainSpec& chain) const {
  if (chain.kind == Kind::kStored) return loaded_.material();
  Material material = source_;
  if (chain.kind == Kind::kTruth) return material;
  if (chain.kind == Kind::kFolder) {
    lay_folder_over(chain.folder, material);
  } else {
    if (!material.decal.uses_mask) material.maps[kMask] = material.maps[kAlpha];
    material.decal.uses_mask = true;
    material.maps = chain.function(material);
  }
  for (MipChain& map : material.maps) map = completed(map);
  return material;
}

bool ChainMaps::fits(const ChainSpec& chain) const {
  return chain.kind == Kind::kBaked && baker_.value().fits(chain.request);
}

ChainMaps::Key ChainMaps::key_of(const Setup& setup) const {
  const bool any_fits = std::ranges::any_of(chains_, [&](const auto& chain) { return fits(*chain); });
  return {any_fits ? Digester()(fit_settings(setup.fit_profile(), setup.fit_effort)) : Digest(), setup.storage};
}

void ChainMaps::prepare(const Setup& setup) {
  const Key key = key_of(setup);
  if (key_ == key) return;
  const std::optional<Key> earlier = std::exchange(key_, std::nullopt);
  stored_.clear();
  if (!earlier || earlier->first != key.first) {
    fitted_ = baked_;
    for (size_t i = 0; i < chains_.size(); ++i) {
      if (!fits(*chains_[i])) continue;
      fit_levels(fit_settings(setup.fit_profile(), setup.fit_effort), loaded_.pigment(),
                 baker_.value().unfitted_areas(chains_[i]->request), fitted_[i]);
    }
  }
  stored_ = fitted_;
  parallel_for(setup.storage == Storage::kFloat ? 0 : chains_.size(), [&](size_t i) {
    if (chains_[i]->kind != Kind::kTruth) pass_through(setup.storage, needs_, stored_[i]);
  });
  key_ = key;
}

const Material& ChainMaps::of(const Cell& cell) {
  prepare(*cell.setup);
  return stored_[places_.at(cell.chain)];
}

// The baker has found painted flakes only if a chain draws them, and a count must not depend on that.
const Catalogue& ChainMaps::catalogue() {
  if (loaded_.spec().recipe() != nullptr) return baker_.value().catalogue();
  if (!recovered_) recovered_ = recover_catalogue(source_, FlakeTexels(source_, 0, Rect::of(source_.size)));
  return *recovered_;
}

}  // namespace glint
