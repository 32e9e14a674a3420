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

void lay_folder_over(const MaterialSpec& folder, Material& material) {
  MapCache cache;
  const LoadedMaterial levels(folder, cache);
  if (levels.material().size != material.size) {
    throw InputError(
        "the chain {} is {} × {} texels, and its material is {} × {}; make it from that material's level 0",
        folder.name, levels.material().size.width, levels.material().size.height, material.size.width,
        material.size.height);
  }
  for (size_t i = 0; i < kMapRoles.size(); ++i) {
    for (int c = 0; folder.maps.value()[i].given() && c < kMapRoles[i].channel_count; ++c)
      material.maps[kMapRoles[i].first + c] = levels.material().maps[kMapRoles[i].first + c];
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

ChainMaps::ChainMaps(const LoadedMaterial& subject, std::span<const ChainSpec> chains, const TexelNeeds& needs,
                     std::optional<uint64_t> seed, Holding holding)
    : subject_(subject), chains_(chains), needs_(needs), source_(level0_of(subject.material())), baked_(chains.size()) {
  std::vector<ChainRequest> requests;
  for (const ChainSpec& chain : chains) {
    if (chain.kind == Kind::kBaked) requests.push_back(chain.request);
  }
  std::vector<Material> made = subject.spec().maps ? bake_painted(requests) : bake_recipe(requests, needs, holding);
  for (size_t i = 0, next = 0; i < chains.size(); ++i) {
    if (chains[i].kind == Kind::kBaked) baked_[i] = std::move(made[next++]);
  }
  parallel_for(chains.size(), [&](size_t i) {
    if (chains[i].kind != Kind::kBaked) baked_[i] = unbaked(chains[i], seed);
  });
}

std::vector<Material> ChainMaps::with_maps(std::vector<Maps> baked) const {
  std::vector<Material> materials(baked.size(), source_);
  for (size_t i = 0; i < baked.size(); ++i) materials[i].maps = std::move(baked[i]);
  return materials;
}

std::vector<Material> ChainMaps::bake_painted(std::span<const ChainRequest> requests) {
  if (requests.empty()) return {};
  const Baker& baker = baker_.emplace(subject_.material(), requests);
  std::vector<Material> materials = with_maps(baker.bake(baker.needs(), requests));
  // Flakes that are redrawn from maps with no mask get one.
  for (size_t i = 0; i < requests.size(); ++i) materials[i].decal.uses_mask |= requests[i].chain->draws();
  return materials;
}

std::vector<Material> ChainMaps::bake_recipe(std::vector<ChainRequest> requests, const TexelNeeds& needs,
                                             Holding holding) {
  const MaterialSpec& spec = subject_.spec();
  const bool whole = std::ranges::any_of(
      chains_, [](const ChainSpec& chain) { return chain.kind == Kind::kFolder || chain.kind == Kind::kFunction; });
  requests.emplace_back();  // for the source
  const Baker& baker =
      baker_.emplace(spec.whole_recipe(), whole ? TexelNeeds::everything(source_.size) : needs, requests);
  if (spec.recipe.accent) source_.accent = bake_accent(*spec.recipe.accent, baker.catalogue());
  std::vector<Material> materials = holding == Holding::kLittle && !whole && can_bake_on_demand(baker, requests)
                                        ? bake_on_demand(baker, requests, source_)
                                        : with_maps(baker.bake(baker.needs(), requests));
  source_ = materials.back();
  return materials;
}

Material ChainMaps::unbaked(const ChainSpec& chain, std::optional<uint64_t> seed) const {
  if (chain.kind == Kind::kStored) return subject_.material();
  Material material = source_;
  if (chain.kind == Kind::kTruth) return material;
  if (chain.kind == Kind::kFolder) {
    lay_folder_over(chain.folder(seed), material);
  } else {
    if (!material.decal.uses_mask) material.maps[kMask] = material.maps[kAlpha];
    material.decal.uses_mask = true;
    material.maps = chain.function(material);
  }
  for (MipChain& map : material.maps) map = completed(map);
  return material;
}

std::string ChainMaps::key_of(const Condition& condition) const {
  const bool fits = std::ranges::any_of(chains_, [&](const ChainSpec& chain) {
    return chain.kind == Kind::kBaked && baker_.value().fits(chain.request);
  });
  return fmt::format("{} {}", fits ? condition.fit_digest : "", static_cast<int>(condition.setup.storage));
}

const std::vector<Material>& ChainMaps::materials(const Condition& condition) {
  const std::string key = key_of(condition);
  if (stored_for_ == key) return stored_;
  stored_for_.clear();
  stored_.clear();
  if (const std::string fit_key = key.substr(0, key.rfind(' ') + 1); fitted_for_ != fit_key) {
    fitted_for_.clear();
    fitted_ = baked_;
    for (size_t i = 0; i < chains_.size(); ++i) {
      if (chains_[i].kind != Kind::kBaked || !baker_.value().fits(chains_[i].request)) continue;
      fit_levels(fit_settings(condition.profile, condition.setup.fit_effort), subject_.pigment(),
                 baker_.value().unfitted_areas(chains_[i].request), fitted_[i]);
    }
    fitted_for_ = fit_key;
  }
  stored_ = fitted_;
  parallel_for(condition.setup.storage == Storage::kFloat ? 0 : chains_.size(), [&](size_t i) {
    if (chains_[i].kind != Kind::kTruth) pass_through(condition.setup.storage, needs_, stored_[i]);
  });
  stored_for_ = key;
  return stored_;
}

void ChainMaps::narrow(const TexelNeeds& needs) {
  needs_ = needs;
  stored_for_.clear();
}

const Catalogue& ChainMaps::catalogue() {
  if (baker_ && !baker_->catalogue().patches.empty()) return baker_->catalogue();
  if (!recovered_) recovered_ = recover_catalogue(source_, FlakeTexels(source_, 0, Rect::of(source_.size)));
  return *recovered_;
}

Threshold threshold_of(const LoadedMaterial& subject, const Condition& condition) {
  Threshold threshold = find_threshold(subject.pigment(), subject.material().decal, condition.profile.lighting,
                                       condition.setup.scene.lights[0]);
  threshold.luminance = condition.setup.threshold.value_or(threshold.luminance);
  return threshold;
}

}  // namespace glint
