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

// What is baked at once and kept.
struct Held {
  TexelNeeds needs;
  std::vector<ChainRequest> requests{};
  std::vector<Place> places{};

  size_t index_of(const ChainRequest& request) {
    if (!std::ranges::contains(requests, request)) requests.push_back(request);
    return std::ranges::find(requests, request) - requests.begin();
  }
};

// Fills the places, a section of the texture at a time.
void bake_in_sections(const Baker& baker, const Held& kept) {
  const TexelNeeds& held = kept.needs;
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
    const std::vector<Maps> parts = baker.bake(needs, kept.requests);
    for (const auto& [request, channel, level, whole] : kept.places) {
      if (!needs[level].empty()) whole->paste(*parts[request][channel].levels[level], needs[level]);
    }
  });
}

// Gives each material its planes of one level: empty ones where it is drawn on demand, and otherwise ones to be filled.
// A bake of one texel shows which channels are constant, and which planes the chains share.
void lay_out_level(const Baker& baker, std::span<const ChainRequest> requests, int level, std::span<Material> materials,
                   Held& held) {
  const Rect rect = baker.needs()[level];
  TexelNeeds corner = TexelNeeds::exact(baker.needs().size());
  corner.add(level, {rect.x0, rect.y0, rect.x0 + 1, rect.y0 + 1});
  const std::vector<Maps> seen = baker.bake(corner, requests);
  std::map<std::pair<const Plane*, bool>, std::shared_ptr<Plane>> wholes;
  for (size_t i = 0; i < requests.size(); ++i) {
    if (level > 0 && requests[i].chain == nullptr) continue;
    const bool is_held = level > 0 && rect.area() <= kMostHeldTexels &&
                         !std::ranges::all_of(baker.chains_of(requests[i]), &Chain::draws);
    if (is_held) held.needs.add(level, rect);
    for (int c = 0; c < kChannelCount; ++c) {
      MipChain& chain = materials[i].maps[c];
      if (seen[i][c].is_constant()) {
        chain = seen[i][c];
        continue;
      }
      std::shared_ptr<Plane>& whole = wholes[{seen[i][c].levels[level].get(), is_held}];
      if (!whole) {
        whole = std::make_shared<Plane>(is_held ? rect : Rect());
        if (is_held) held.places.push_back({held.index_of(requests[i]), c, level, whole});
      }
      chain.size = seen[i][c].size;
      chain.levels.resize(requests[i].chain != nullptr ? corner.level_count() : 1);
      chain.levels[level] = whole;
    }
  }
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
  for (size_t i = 0; i < requests.size(); ++i) {
    materials[i].draw = [&baker, request = requests[i]](int level, const Rect& rect) {
      TexelNeeds part = TexelNeeds::exact(baker.needs().size());
      part.add(level, rect);
      return std::move(baker.bake(part, {&request, 1})[0]);
    };
  }
  Held held = {TexelNeeds::exact(needs.size())};
  for (int level = 0; level < needs.level_count(); ++level) {
    if (!needs[level].empty()) lay_out_level(baker, requests, level, materials, held);
  }
  if (!held.places.empty()) bake_in_sections(baker, held);
  return materials;
}

}  // namespace glint
