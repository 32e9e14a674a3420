#include "bake/baker.h"

#include "bake/chains/nested.h"
#include "bake/flakes/grain.h"
#include "bake/flakes/pigment_coverage.h"
#include "bake/flakes/recover.h"
#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

constexpr int kBeyondFlakeTexels = 6;

// The texels that a patch's flakes, their halos and their dilated normals can reach.
Rect surroundings(const Catalogue& catalogue, const Patch& patch, int level) {
  double reach_mm = 0;
  for (const Flake& flake : patch.flakes)
    reach_mm = std::max({reach_mm, 0.7 * patch.cap_mm, 0.7 * flake.width_mm});  // half the longest
  return patch.mm.box.grown(reach_mm).cells(catalogue.texel_mm(level)).grown(kBeyondFlakeTexels) &
         Rect::of(catalogue.size.at_level(level));
}

// Sheen and the `coverage` chain go by whole patches, so a level that is baked at all holds them all.
TexelNeeds with_patches(const Catalogue& catalogue, TexelNeeds needs) {
  int deepest = 0;
  for (int level = 0; level < needs.level_count(); ++level) deepest = needs[level].empty() ? deepest : level;
  for (int level = 0; level <= deepest; ++level) {
    for (const Patch& patch : catalogue.patches) {
      needs.add(level, level == 0 ? surroundings(catalogue, patch, 0) : catalogue.texels(patch, level));
    }
  }
  return needs.with_parents();
}

template <class Function, class... Chains>
MipChain map_levels(const MipChain& like, const Function& function, const Chains&... others) {
  MipChain result = like;
  for (int level = 0; level < like.level_count() && like.levels[level]; ++level) {
    const Rect rect = like.levels[level]->rect();
    result.levels[level] =
        share(map_planes(rect, function, *like.levels[level], *plane_of(others, like.size.at_level(level), rect)...));
  }
  return result;
}

// Of the flakes' own shapes, without any halo.
Plane draw_level_mask(const Catalogue& catalogue, const Chain& chain, int level, const Rect& rect) {
  const auto no_sheen = [](const Patch& patch, double /*shown*/) { return Sheen{0, patch.pigment}; };
  return std::move(draw_level(catalogue, chain.select(catalogue, level), 2 * catalogue.texel_side_mm(level), no_sheen,
                              level, rect)[kMask]);
}

// Averaged, a cut-out alpha would leave each redrawn flake mostly skin. Levels with no flakes keep the average.
void redraw_alpha(const Catalogue& catalogue, const Chain& chain, MipChain& alpha) {
  if (alpha.size != catalogue.size) {
    alpha = box_mips({.size = catalogue.size, .levels = {plane_of(alpha, catalogue.size, Rect::of(catalogue.size))}},
                     TexelNeeds::everything(catalogue.size));
  }
  const float own = catalogue.cut_out_alpha.value_or(1);
  for (int level = 1; level < alpha.level_count(); ++level) {
    if (top_first(chain.select(catalogue, level)).empty()) return;
    const Rect rect = alpha.levels[level]->rect();
    const auto over = [&](float flake, float ground) {
      return std::sqrt(std::lerp(ground * ground, own * own, flake));
    };
    alpha.levels[level] = share(map_planes(rect, over, draw_level_mask(catalogue, chain, level, rect),
                                           *catalogue.ground[kAlpha].levels[level]));
  }
}

MipChain root_of(const MipChain& coverage) {
  return map_levels(coverage, [](float value) { return std::sqrt(value); });
}

}  // namespace

Baker::Baker(const Recipe& recipe, const TexelNeeds& needs, std::span<const ChainRequest> requests)
    : catalogue_(draw_catalogue(recipe)), needs_(with_patches(catalogue_, needs)) {
  find_chains(requests);
  if (std::ranges::any_of(built_, [](const auto& entry) { return entry.first->is_fitted; }))
    needs_ = TexelNeeds::everything(recipe.size);
  Layer layer = draw_nested(catalogue_, 0, needs_[0]);
  paint_grain(catalogue_, layer);
  top_ = empty_maps(recipe.size, 1);
  set_level(std::move(layer), 0, top_);
  build_chains(top_, top_, true);
  if (recipe.covers_window) return;
  pigment_coverage_ = box_mips({.size = recipe.size, .levels = {share(pigment_coverage(recipe, needs_[0]))}}, needs_);
  alpha_ = root_of(pigment_coverage_);
  covered_mask_ = share(map_planes(needs_[0], std::multiplies(), *pigment_coverage_.levels[0], *top_[kMask].levels[0]));
}

Baker::Baker(const Material& painted, std::span<const ChainRequest> requests)
    : needs_(TexelNeeds::everything(painted.size)), alpha_(painted.maps[kAlpha]), painted_(true) {
  find_chains(requests);
  Maps top = painted.maps;
  for (MipChain& chain : top) chain.levels.resize(std::min(1, chain.level_count()));
  if (!painted.decal.uses_mask) top[kMask] = MipChain::uniform(1);
  Maps flake_top = top;
  if (std::ranges::any_of(built_, [](const auto& entry) { return entry.first->select != nullptr; })) {
    Material level0 = painted;
    level0.maps = top;
    const FlakeTexels texels(level0, 0, needs_[0]);
    catalogue_ = recover_catalogue(level0, texels);
    flake_top[kMask] = {.size = painted.size, .levels = {texels.mask}};
  }
  build_chains(top, flake_top, painted.decal.uses_mask);
  if (alpha_.is_constant()) return;
  alpha_ = root_of(box_mips(map_levels(top[kAlpha], [](float alpha) { return alpha * alpha; }), needs_));
  alpha_.levels[0] = top[kAlpha].levels[0];
}

const Chain& Baker::chain_of(const ChainRequest& request, std::string_view own, bool grain) {
  const Chain& chain = request.regions_choose && !own.empty() ? find_chain(own) : *request.chain;
  return grain && chain.select != nullptr ? find_chain("variance") : chain;
}

bool Baker::fits(const ChainRequest& request) const {
  if (painted_) return request.chain->is_fitted;
  return unfitted_areas(request).size() < catalogue_.patches.size();
}

std::vector<Box> Baker::unfitted_areas(const ChainRequest& request) const {
  std::vector<Box> areas;
  for (const Patch& patch : catalogue_.patches) {
    if (!chain_of(request, patch.chain, patch.grain.has_value()).is_fitted) areas.push_back(patch.mm.box);
  }
  return areas;
}

Maps Baker::level0() const {
  Maps maps = top_;
  if (covered_mask_) maps[kMask].levels[0] = covered_mask_;
  maps[kAlpha] = alpha_;
  maps[kAlpha].levels.resize(std::min(1, alpha_.level_count()));
  return maps;
}

void Baker::find_chains(std::span<const ChainRequest> requests) {
  for (const ChainRequest& request : requests) {
    if (catalogue_.patches.empty()) built_[request.chain];
    for (const Patch& patch : catalogue_.patches) built_[&chain_of(request, patch.chain, patch.grain.has_value())];
  }
}

void Baker::build_chains(const Maps& top, const Maps& flake_top, bool has_mask) {
  std::array<std::vector<std::pair<const Chain*, Maps*>>, 2> drawing_and_averaging;
  for (auto& [chain, maps] : built_) drawing_and_averaging[chain->select != nullptr ? 0 : 1].emplace_back(chain, &maps);
  parallel_for(2, [&](size_t averaging) {
    const auto& chains = drawing_and_averaging[averaging];
    Maps base = averaging == 1 ? top : flake_top;
    if (averaging == 1 && !chains.empty()) parallel_for(kAlpha, [&](size_t c) { base[c] = box_mips(top[c], needs_); });
    parallel_for(chains.size(), [&](size_t i) {
      *chains[i].second = chains[i].first->build({needs_, catalogue_, base, has_mask});
    });
  });
}

// The first patch's chain, with the others' pasted in: their surroundings first, so that no patch loses a texel of its
// own.
Maps Baker::compose(const ChainRequest& request) const {
  std::vector<const Maps*> of_patch;
  for (const Patch& patch : catalogue_.patches)
    of_patch.push_back(&built_.at(&chain_of(request, patch.chain, patch.grain.has_value())));
  if (of_patch.empty()) return built_.at(request.chain);
  if (std::ranges::count(of_patch, of_patch[0]) == std::ssize(of_patch)) return *of_patch[0];
  Maps maps = empty_maps(catalogue_.size, needs_.level_count());
  parallel_for(kAlpha, [&](size_t c) {
    for (int level = 0; level < needs_.level_count() && !needs_[level].empty(); ++level) {
      const Rect rect = needs_[level];
      const auto paste = [&](const Maps& from, const Rect& part, Plane& plane) {
        from[c].is_constant() ? plane.fill(part, from[c].constant) : plane.paste(*from[c].levels[level], part);
      };
      Plane plane(rect);
      paste(*of_patch[0], rect, plane);
      for (size_t i = 0; i < of_patch.size(); ++i)
        paste(*of_patch[i], surroundings(catalogue_, catalogue_.patches[i], level) & rect, plane);
      for (size_t i = 0; i < of_patch.size(); ++i) {
        const Patch& patch = catalogue_.patches[i];
        const Rect texels = catalogue_.texels(patch, level);
        for (int y = texels.y0; y < texels.y1; ++y) {
          for_each_span(patch, texels, catalogue_.texel_mm(level), y, [&](int x0, int x1) {
            paste(*of_patch[i], {x0, y, x1, y + 1}, plane);
          });
        }
      }
      maps[c].levels[level] = share(std::move(plane));
    }
  });
  return maps;
}

void Baker::apply(const ChainRequest& request, Material& material) const {
  material.maps = compose(request);
  material.maps[kAlpha] = alpha_;
  if (catalogue_.cut_out_alpha && request.chain->select != nullptr)
    redraw_alpha(catalogue_, *request.chain, material.maps[kAlpha]);
  // Flakes that are redrawn from maps with no mask get one.
  material.decal.uses_mask = material.decal.uses_mask || (painted_ && request.chain->select != nullptr);
  if (pigment_coverage_.is_constant()) return;
  const MipChain own = material.maps[kMask];
  const bool shares_top = !own.is_constant() && own.levels[0] == top_[kMask].levels[0];
  MipChain& mask = material.maps[kMask] = pigment_coverage_;
  for (int level = 0; level < mask.level_count() && mask.levels[level]; ++level) {
    const Plane& coverage = *pigment_coverage_.levels[level];
    mask.levels[level] = level == 0 && shares_top
                             ? covered_mask_
                             : share(map_planes(coverage.rect(), std::multiplies(), coverage,
                                                *plane_of(own, mask.size.at_level(level), coverage.rect())));
  }
}

}  // namespace glint
