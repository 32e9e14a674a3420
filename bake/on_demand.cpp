#include "bake/on_demand.h"

#include "sim/core/parallel.h"

namespace glint {
namespace {

constexpr size_t kMostHeldTexels = size_t{1} << 23;  // of one level
constexpr Size kLeastSection = {256, 64};            // of level 0; it stays in the cache

// Where a plane of a part goes in the whole.
struct Place {
  size_t request;
  int channel;
  int level;
  std::shared_ptr<Plane> whole;
};

// Fills the places, a section of the texture at a time.
void bake_in_sections(const Baker& baker, std::span<const ChainRequest> requests, const TexelNeeds& held,
                      std::span<const Place> places) {
  const int deepest = held.deepest_level();
  const Size side = {std::max(kLeastSection.width, 1 << deepest), std::max(kLeastSection.height, 1 << deepest)};
  Rect all;
  for (int level = 0; level <= deepest; ++level)
    all =
        all | Rect{held[level].x0 << level, held[level].y0 << level, held[level].x1 << level, held[level].y1 << level};
  const Rect grid = {all.x0 / side.width, all.y0 / side.height, (all.x1 - 1) / side.width + 1,
                     (all.y1 - 1) / side.height + 1};
  parallel_for(grid.area(), [&](size_t i) {
    const int x = (grid.x0 + static_cast<int>(i % grid.width())) * side.width;
    const int y = (grid.y0 + static_cast<int>(i / grid.width())) * side.height;
    TexelNeeds needs = TexelNeeds::exact(held.size());
    for (int level = 0; level <= deepest; ++level)
      needs.add(level,
                held[level] & Rect{x >> level, y >> level, (x + side.width) >> level, (y + side.height) >> level});
    if (needs.texel_count() == 0) return;  // coarse levels reach further than fine ones, so a corner may hold neither
    const std::vector<Maps> parts = baker.bake(needs, requests);
    for (const auto& [request, channel, level, whole] : places) {
      if (!needs[level].empty()) whole->paste(*parts[request][channel].levels[level], needs[level]);
    }
  });
}

// One texel of a level. Its maps show which channels are constant, and which planes the chains share.
TexelNeeds corner_of(const TexelNeeds& needs, int level) {
  TexelNeeds corner = TexelNeeds::exact(needs.size());
  corner.add(level, {needs[level].x0, needs[level].y0, needs[level].x0 + 1, needs[level].y0 + 1});
  return corner;
}

}  // namespace

bool can_bake_on_demand(const Baker& baker, std::span<const ChainRequest> requests) {
  return std::ranges::none_of(requests, [&](const ChainRequest& request) {
    return std::ranges::any_of(baker.chains_of(request),
                               [](const Chain* chain) { return chain->is_fitted || chain->reads_patches; });
  });
}

std::vector<Material> bake_on_demand(const Baker& baker, std::span<const ChainRequest> requests,
                                     const Material& blank) {
  const TexelNeeds& needs = baker.needs();
  std::vector<Material> materials(requests.size(), blank);
  std::vector<ChainRequest> averaging;
  std::vector<Place> places;
  TexelNeeds held = TexelNeeds::exact(needs.size());
  std::vector<std::optional<size_t>> among_averaging(requests.size());
  for (size_t i = 0; i < requests.size(); ++i) {
    materials[i].draw = [&baker, request = requests[i]](int level, const Rect& rect) {
      TexelNeeds part = TexelNeeds::exact(baker.needs().size());
      part.add(level, rect);
      return std::move(baker.bake(part, {&request, 1})[0]);
    };
    if (std::ranges::all_of(baker.chains_of(requests[i]), &Chain::draws)) continue;
    among_averaging[i] = averaging.size();
    averaging.push_back(requests[i]);
  }
  for (int level = 0; level < needs.level_count(); ++level) {
    if (needs[level].empty()) continue;
    const std::vector<Maps> corner = baker.bake(corner_of(needs, level), requests);
    std::map<std::pair<const Plane*, bool>, std::shared_ptr<Plane>> wholes;
    for (size_t i = 0; i < requests.size(); ++i) {
      const bool is_held = among_averaging[i] && level > 0 && needs[level].area() <= kMostHeldTexels;
      if (is_held) held.add(level, needs[level]);
      for (int c = 0; c < kChannelCount && (level == 0 || requests[i].chain != nullptr); ++c) {
        MipChain& chain = materials[i].maps[c];
        const MipChain& seen = corner[i][c];
        if (seen.is_constant()) {
          chain = seen;
          continue;
        }
        chain.size = seen.size;
        chain.levels.resize(requests[i].chain != nullptr ? needs.level_count() : 1);
        std::shared_ptr<Plane>& whole = wholes[{seen.levels[level].get(), is_held}];
        if (!whole) {
          whole = is_held ? std::make_shared<Plane>(needs[level]) : std::make_shared<Plane>();
          if (is_held) places.push_back({among_averaging[i].value(), c, level, whole});
        }
        chain.levels[level] = whole;
      }
    }
  }
  if (!places.empty()) bake_in_sections(baker, averaging, held, places);
  return materials;
}

}  // namespace glint
