#include "experiments/harness/commands/card/focus.h"

#include "sim/texture/flake_texels.h"

namespace glint {

Focus find_glitter(const LoadedMaterial& loaded, const Material& source) {
  constexpr Vec2 kMostMm = {90, 30};
  constexpr int kMostPlacesPerSide = 4;
  const Window& window = source.window;
  std::tuple<size_t, size_t, Box> best = {0, 0, loaded.measured(0).box};
  for (size_t region = 0; region < loaded.spec().region_count() && std::get<0>(best) == 0; ++region) {
    const Box all = loaded.measured(region).box;
    Vec2 share{};
    for (int axis = 0; axis < 2; ++axis)
      share[axis] = std::min(1.0, kMostMm[axis] / std::abs(all.extent()[axis] * window.mm_per_uv[axis]));
    const int places = std::ranges::min(share) < 1 ? kMostPlacesPerSide : 1;
    for (int place = 0; place < places * places; ++place) {
      const int row = place / places;
      const Vec2 low = {(1 - share[0]) * (place % places) / std::max(1, places - 1),
                        (1 - share[1]) * row / std::max(1, places - 1)};
      const Box box = places == 1 ? all : Box{all.lerp(low), all.lerp({low[0] + share[0], low[1] + share[1]})};
      const size_t flakes =
          FlakeTexels(source, 0, window.texels(box, source.size) & Rect::of(source.size)).points.size();
      if (flakes > std::get<0>(best) || (region == 0 && place == 0)) best = {flakes, region, box};
    }
  }
  const auto& [flakes, region, box] = best;
  return {region, box != loaded.measured(region).box ? std::optional(box) : std::nullopt};
}

std::vector<Cell> cells_in(std::vector<Cell> cells, const Focus& focus) {
  std::erase_if(cells, [&](const Cell& cell) { return cell.region != focus.region; });
  for (Cell& cell : cells) cell.part = focus.part;
  return cells;
}

}  // namespace glint
