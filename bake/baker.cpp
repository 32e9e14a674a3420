#include "bake/baker.h"

#include "bake/chains/nested.h"
#include "bake/compose.h"
#include "bake/flakes/grain.h"
#include "bake/flakes/recover.h"
#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

template <class Test>
bool any_chain(const std::map<const Chain*, Maps>& built, const Test& test) {
  return std::ranges::any_of(built, [&](const auto& entry) { return std::invoke(test, *entry.first); });
}

// All of each patch, at every level down to the deepest that is needed.
TexelNeeds with_patches(const Catalogue& catalogue, TexelNeeds needs) {
  for (int level = 0; level <= needs.deepest_level(); ++level) {
    for (const Patch& patch : catalogue.patches)
      needs.add(level, level == 0 ? surroundings(catalogue, patch, 0) : catalogue.texels(patch, level));
  }
  return needs.with_parents();
}

// Alpha is the root of coverage, and it is coverage that averages.
MipChain averaged_alpha(const MipChain& alpha, const TexelNeeds& needs) {
  if (alpha.is_constant()) return alpha;
  const auto mapped = [](const PlanePtr& plane, const auto& function) {
    return share(map_planes(plane->rect(), function, *plane));
  };
  MipChain chain =
      box_mips({.size = alpha.size, .levels = {mapped(alpha.levels[0], [](float own) { return own * own; })}}, needs);
  for (PlanePtr& level : std::span(chain.levels).subspan(1))
    level = mapped(level, [](float own) { return std::sqrt(own); });
  chain.levels[0] = alpha.levels[0];
  return chain;
}

// Averaged, a cut-out alpha would leave each redrawn flake mostly skin. Levels with no flakes keep the average.
void redraw_alpha(const Catalogue& catalogue, const Chain& chain, MipChain& alpha) {
  if (alpha.size != catalogue.size) {
    alpha = box_mips({.size = catalogue.size, .levels = {plane_of(alpha, catalogue.size, Rect::of(catalogue.size))}},
                     TexelNeeds::everything(catalogue.size));
  }
  const float own = catalogue.cut_out_alpha.value_or(1);
  const auto over = [&](float flake, float ground) { return std::sqrt(std::lerp(ground * ground, own * own, flake)); };
  const auto no_sheen = [](const Patch& patch, double /*shown*/) { return Sheen{0, patch.pigment}; };
  for (int level = 1; level < alpha.level_count(); ++level) {
    const Selection selection = chain.select(catalogue, level);
    if (top_first(selection).empty()) return;
    const Rect rect = alpha.levels[level]->rect();
    const LevelDrawing shapes(catalogue, selection, 2 * catalogue.texel_side_mm(level), no_sheen, level);  // no halos
    alpha.levels[level] =
        share(map_planes(rect, over, shapes.draw_mask(rect), *catalogue.ground[kAlpha].levels[level]));
  }
}

Maps drawn_maps(std::span<const Redraw> plan, const TexelNeeds& needs, const Maps& top) {
  Maps maps = empty_maps(needs.size(), needs.level_count());
  for (int c = 0; c < kAlpha && !needs[0].empty(); ++c) maps[c].levels[0] = plane_of(top[c], needs.size(), needs[0]);
  std::vector<int> levels;
  for (int level = 0; level < needs.level_count(); ++level) {
    if (!needs[level].empty() && plan[level]) levels.push_back(level);
  }
  parallel_for(levels.size(), [&](size_t i) { plan[levels[i]](needs[levels[i]], maps); });
  return maps;
}

}  // namespace

const Chain& ChainRequest::chain_for(std::string_view own, bool is_grain) const {
  const Chain& chosen = regions_choose && !own.empty() ? find_chain(own) : *chain;
  return is_grain && chosen.draws() ? find_chain("variance") : chosen;
}

Baker::Baker(const Recipe& recipe, const TexelNeeds& needs, std::span<const ChainRequest> requests)
    : catalogue_(draw_catalogue(recipe)), needs_(needs) {
  const Built built = built_for(requests);
  if (any_chain(built, &Chain::reads_patches)) needs_ = with_patches(catalogue_, needs);
  if (any_chain(built, &Chain::is_fitted)) needs_ = TexelNeeds::everything(recipe.size);
  parallel_for(3, [&](size_t part) {
    if (part == 0 && (!needs_[0].empty() || any_chain(built, &Chain::average)))
      top_.emplace(nested_level(catalogue_, 0));
    if (part == 1) plan(built);
    if (part == 2 && !recipe.covers_window) coverage_.emplace(recipe, needs_);
  });
}

Baker::Baker(const Material& painted, std::span<const ChainRequest> requests)
    : needs_(TexelNeeds::everything(painted.size)), has_mask_(painted.decal.uses_mask) {
  Material level0 = painted;
  for (MipChain& chain : level0.maps) chain.levels.resize(std::min(1, chain.level_count()));
  if (!has_mask_) level0.maps[kMask] = MipChain::uniform(1);
  painted_ = level0.maps;
  alpha_ = averaged_alpha(level0.maps[kAlpha], needs_);
  const Built built = built_for(requests);
  if (!any_chain(built, &Chain::draws)) return;
  const FlakeTexels texels(level0, 0, needs_[0]);
  catalogue_ = recover_catalogue(level0, texels);
  flake_mask_ = {.size = painted.size, .levels = {texels.mask}};
  plan(built);
}

std::vector<const Chain*> Baker::chains_of(const ChainRequest& request) const {
  if (request.chain == nullptr) return {};
  if (catalogue_.patches.empty()) return {request.chain};
  std::vector<const Chain*> chains;
  for (const Patch& patch : catalogue_.patches)
    chains.push_back(&request.chain_for(patch.chain, patch.grain.has_value()));
  return chains;
}

bool Baker::fits(const ChainRequest& request) const {
  if (painted_) return request.chain->is_fitted;
  return unfitted_areas(request).size() < catalogue_.patches.size();
}

std::vector<Box> Baker::unfitted_areas(const ChainRequest& request) const {
  const std::vector<const Chain*> chains = chains_of(request);
  std::vector<Box> areas;
  for (size_t i = 0; i < catalogue_.patches.size(); ++i) {
    if (!chains[i]->is_fitted) areas.push_back(catalogue_.patches[i].mm.box);
  }
  return areas;
}

Baker::Built Baker::built_for(std::span<const ChainRequest> requests) const {
  Built built;
  for (const ChainRequest& request : requests) {
    for (const Chain* chain : chains_of(request)) built[chain];
  }
  return built;
}

void Baker::plan(const Built& built) {
  for (const auto& [chain, maps] : built) {
    if (chain->draws()) plans_[chain] = chain->plan(catalogue_, needs_);
  }
}

Maps Baker::top_level(const Rect& rect) const {
  if (painted_) return *painted_;
  Maps top = empty_maps(catalogue_.size, 1);
  if (rect.empty()) return top;
  Layer layer = top_.value().draw(rect);
  paint_grain(catalogue_, layer);
  set_level(std::move(layer), 0, top);
  return top;
}

void Baker::build(const TexelNeeds& needs, const TexelNeeds& deep, const Maps& top, Built& built) const {
  Maps base = top;
  if (any_chain(built, &Chain::average)) parallel_for(kAlpha, [&](size_t c) { base[c] = box_mips(top[c], deep); });
  Maps flakes = top;
  if (painted_) flakes[kMask] = flake_mask_;
  parallel_for(built.size(), [&](size_t i) {
    auto& [chain, maps] = *std::next(built.begin(), static_cast<ptrdiff_t>(i));
    maps = chain->draws() ? drawn_maps(plans_.at(chain), needs, flakes) : chain->average({deep, base, has_mask_});
  });
}

std::vector<Maps> Baker::bake(const TexelNeeds& needs, std::span<const ChainRequest> requests) const {
  Built built = built_for(requests);
  const TexelNeeds deep = any_chain(built, &Chain::average) ? needs.with_parents() : needs;
  const Maps top = top_level(deep[0]);
  build(needs, deep, top, built);
  std::vector<Maps> baked;
  for (const ChainRequest& request : requests) {
    std::vector<const Maps*> of_patch;
    for (const Chain* chain : chains_of(request)) of_patch.push_back(&built.at(chain));
    Maps& maps = baked.emplace_back(of_patch.empty() ? top : compose(catalogue_, of_patch, needs));
    maps[kAlpha] = alpha_;
    if (catalogue_.cut_out_alpha && request.chain->draws()) redraw_alpha(catalogue_, *request.chain, maps[kAlpha]);
  }
  if (coverage_) coverage_->apply(needs, baked);
  return baked;
}

}  // namespace glint
