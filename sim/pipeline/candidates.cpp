#include "sim/pipeline/candidates.h"

#include <bit>

#include "sim/pipeline/hot_pixels.h"

namespace glintsim {
namespace {

// For each bit: whether at least `needed` of the neighbours have it.
uint64_t enough_neighbours(const uint64_t* centre, std::span<const ptrdiff_t> offsets, int needed) {
  std::array<uint64_t, kMostWindowTaps + 1> at_least = {~uint64_t{0}};
  for (const ptrdiff_t offset : offsets) {
    for (int count = needed; count > 0; --count) at_least[count] |= at_least[count - 1] & centre[offset];
  }
  return at_least[needed];
}

// A pixel that is not hot but is raised: lights under which two neighbours are hot are rare, and cheap to find.
void add_raised(const Temporal& filter, const uint64_t* row, ptrdiff_t stride, std::span<uint64_t> lights) {
  const int needed = filter.rule->taps_to_raise(filter);
  std::array<ptrdiff_t, kMostWindowTaps> storage{};
  const std::span<const Point> taps = filter.window->taps.subspan(1);
  if (!filter.raises || needed > std::ssize(taps)) return;
  std::ranges::transform(taps, storage.begin(), [&](Point tap) { return tap.y * stride + tap.x; });
  const std::span<const ptrdiff_t> offsets(storage.data(), taps.size());
  // With at most one neighbour to spare, a pair that is raised has a hot one to its left or right.
  const bool sides_decide = needed + 1 >= std::ssize(taps);
  for (size_t i = 0; i < lights.size(); ++i) {
    const uint64_t* at = row + i;
    const uint64_t possible = sides_decide ? (at[-1] | at[1]) & (at[-stride] | at[stride]) : ~uint64_t{0};
    if ((possible & ~lights[i]) != 0) lights[i] |= enough_neighbours(at, offsets, needed);
  }
}

}  // namespace

Candidates find_candidates(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile,
                           std::span<const Incidence> lights, size_t most_pairs) {
  const std::optional<Temporal>& filter = shot.profile.temporal;
  const Rect wide = tile.grown(Temporal::kReach);
  std::vector<uint64_t> hot(wide.area());
  Candidates candidates;
  candidates.most_diffuse = mark_hot_pixels(shot, cycle, filter ? wide : tile, lights, wide, hot);
  size_t hot_pairs = 0;
  std::vector<uint64_t> row(tile.width());
  candidates.pairs.reserve(std::min(most_pairs, 2 * tile.area()));
  for (int y = tile.y0; y < tile.y1; ++y) {
    const uint64_t* own = &hot[wide.index(tile.x0, y)];
    std::copy_n(own, row.size(), row.begin());
    if (filter) add_raised(*filter, own, wide.width(), row);
    for (int x = tile.x0; x < tile.x1; ++x) {
      for (uint64_t bits = row[x - tile.x0]; bits != 0; bits &= bits - 1, ++hot_pairs) {
        candidates.pairs.push_back({{x, y}, static_cast<uint32_t>(std::countr_zero(bits))});
      }
    }
    if (hot_pairs > most_pairs) return {{}, 0, true};
  }
  return candidates;
}

}  // namespace glintsim
