#include "experiments/harness/commands/card/focus.h"

#include <map>

#include "sim/texture/flake_texels.h"

namespace glint {

namespace {

// With how many texels of flakes it has.
std::pair<size_t, Focus> densest_part(const LoadedMaterial& loaded, const Material& source, size_t region) {
  constexpr Vec2 kMostMm = {90, 30};
  constexpr int kMostPlacesPerSide = 4;
  const Window& window = source.window;
  const Box all = loaded.measured(region).box;
  Vec2 share{};
  for (int axis = 0; axis < 2; ++axis)
    share[axis] = std::min(1.0, kMostMm[axis] / std::abs(all.extent()[axis] * window.mm_per_uv[axis]));
  const int places = std::ranges::min(share) < 1 ? kMostPlacesPerSide : 1;
  std::pair<size_t, Focus> best;
  for (int place = 0; place < places * places; ++place) {
    const int row = place / places;
    const Vec2 low = {(1 - share[0]) * (place % places) / std::max(1, places - 1),
                      (1 - share[1]) * row / std::max(1, places - 1)};
    const Box box = places == 1 ? all : Box{all.lerp(low), all.lerp({low[0] + share[0], low[1] + share[1]})};
    const size_t flakes = FlakeTexels(source, 0, window.texels(box, source.size) & Rect::of(source.size)).points.size();
    if (flakes > best.first || place == 0) best = {flakes, {region, places == 1 ? std::nullopt : std::optional(box)}};
  }
  return best;
}

}  // namespace

std::vector<Focus> find_glitter(const LoadedMaterial& loaded, const Material& source) {
  constexpr size_t kMostRegions = 8;
  std::multimap<size_t, Focus, std::greater<>> by_flakes;
  for (size_t region = 0; region < loaded.spec().region_count(); ++region)
    by_flakes.insert(densest_part(loaded, source, region));
  std::vector<Focus> found;
  for (const auto& [flakes, focus] : by_flakes) {
    if (found.empty() || (flakes > 0 && found.size() < kMostRegions)) found.push_back(focus);
  }
  return found;
}

std::vector<Cell> cells_in(std::vector<Cell> cells, const Focus& focus) {
  std::erase_if(cells, [&](const Cell& cell) { return cell.region != focus.region; });
  for (Cell& cell : cells) cell.part = focus.part;
  return cells;
}

}  // namespace glint
