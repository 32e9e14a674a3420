#include "sim/render/skip/triage.h"

namespace glint {

Triage::Triage(const Shot& shot, std::span<const GBuffer> cycle, const TileBounds& bounds,
               std::span<const Incidence> lights)
    : batch_(shot.scene.view, lights), shot_(shot), cycle_(cycle), lights_(lights), bounds_(bounds) {}

void Triage::shade_centres(std::span<const Pair> pairs, LightSets& hot, LightSets& bright) {
  RgbBatch specular;
  for_each_batch(pairs, [&](std::span<const Pair> batch) {
    batch_.assign(batch, cycle_[0]);
    std::array<uint32_t, kBatchSize> grades{};
    for (const GBuffer& gbuffer : cycle_) {
      batch_.fetch(gbuffer, {});
      find_specular(shot_.profile.lighting, batch_.surface(), batch_.angles(), batch_.count(), specular.out());
      grade_pixels(bounds_, batch_.surface(), specular.in(), batch_.count(), grades.data());
    }
    const Rect rect = hot.rect();
    uint64_t* hot_sets = hot.data();
    uint64_t* bright_sets = bright.data();
    for (size_t i = 0; i < batch.size(); ++i) {
      const size_t at = rect.index(batch[i].pixel.x, batch[i].pixel.y);
      hot_sets[at] |= uint64_t{grades[i] & kMayPass} << batch[i].light;
      bright_sets[at] |= static_cast<uint64_t>(grades[i] == kMayPass) << batch[i].light;
    }
  });
}

bool Triage::sort(const Rect& band, size_t most_pairs, Buffer<Pair>& found, Buffer<Pair>& open) {
  const std::optional<Temporal>& filter = shot_.profile.temporal;
  const Rect wide = band.grown(shot_.profile.filter_reach());
  LightSets hot(wide);
  mark_hot_pixels(shot_, cycle_, bounds_, lights_, hot);
  open.clear();
  for_each_run(wide, [&](int x, int y, int count) {
    if (open.size() <= most_pairs) list_pairs(hot.at(x, y), {x, y}, count, 0, open);
  });
  if (open.size() > most_pairs) return false;
  std::fill_n(hot.data(), wide.area(), 0);
  LightSets bright(wide);
  shade_centres(open, hot, bright);

  const std::span<const Point> neighbours = filter ? filter->window->taps.subspan(1) : std::span<const Point>();
  const int taps = static_cast<int>(neighbours.size()) + 1;
  const int to_raise = filter ? filter->rule->taps_to_raise(*filter) : 1;
  const uint32_t every_frame = (Pair::before_bit(cycle_.size()) - 1) * (Pair::before_bit(0) | Pair::after_bit(0));
  std::array<uint64_t, kBatchSize> certain{};
  std::array<uint64_t, kBatchSize> possible{};
  open.clear();
  for_each_run(band, [&](int x, int y, int count) {
    hot.shared_by_neighbours({x, y}, count, neighbours, filter && filter->raises ? to_raise : taps, possible.data());
    // The rule is symmetric: the high limit stays up unless as many taps are low as it takes to raise the low one.
    bright.shared_by_neighbours({x, y}, count, neighbours, taps - to_raise, certain.data());
    const uint64_t* own_hot = hot.at(x, y);
    const uint64_t* own_bright = bright.at(x, y);
    for (int i = 0; i < count; ++i) {
      certain[i] &= own_bright[i];
      possible[i] = (possible[i] | own_hot[i]) & ~certain[i];
    }
    list_pairs(certain.data(), {x, y}, count, every_frame, found);
    list_pairs(possible.data(), {x, y}, count, 0, open);
  });
  return true;
}

}  // namespace glint
