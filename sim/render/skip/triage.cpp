#include "sim/render/skip/triage.h"

namespace glint {

Triage::Triage(const Shot& shot, std::span<const GBuffer> cycle, const TileBounds& bounds,
               std::span<const Incidence> lights)
    : batch_(shot.scene.view, lights),
      shot_(shot),
      cycle_(cycle),
      lights_(lights),
      bounds_(bounds),
      layout_(layout_of(cycle[0])) {}

void Triage::shade_centres(std::span<const Pair> pairs, LightSets& hot, LightSets& bright) {
  const auto first_place = static_cast<int32_t>(layout_.index(layout_.x0, hot.rect().y0));
  RgbBatch specular;
  for_each_batch(pairs, [&](std::span<const Pair> batch) {
    batch_.assign(batch);
    std::array<uint32_t, kBatchSize> grades{};
    for (const GBuffer& gbuffer : cycle_) {
      batch_.fetch(gbuffer, {});
      find_specular(shot_.profile.lighting, batch_.surface(), batch_.angles(), batch_.count(), specular.out());
      grade_pixels(bounds_, batch_.surface(), specular.in(), batch_.count(), grades.data());
    }
    uint64_t* hot_sets = hot.data();
    uint64_t* bright_sets = bright.data();
    uint64_t set = 0;  // a pixel's pairs follow each other, and a sum in memory would wait for the last
    for (size_t i = 0, previous = SIZE_MAX; i < batch.size(); ++i) {
      const size_t at = place_of(batch[i]) - first_place;
      const uint32_t light = light_of(batch[i]);
      if ((grades[i] & kMayPass) == 0) hot_sets[at] &= ~(uint64_t{1} << light);
      set = (i == 0 ? bright_sets[at] : set & -static_cast<uint64_t>(at == previous)) |
            static_cast<uint64_t>(grades[i] == kMayPass) << light;
      bright_sets[previous = at] = set;
    }
  });
}

bool Triage::sort(const Rect& band, size_t most_pairs, Findings& found, PairList& open) {
  const Clamp* filter = shot_.profile.clamp();
  const Rect wide = band.grown(shot_.profile.filter_reach());
  const auto place = [&](int x, int y) { return static_cast<int32_t>(layout_.index(x, y)); };
  LightSets hot(layout_.rows(wide.y0, wide.y1));
  mark_hot_pixels(shot_, cycle_, bounds_, lights_, wide, hot);
  if (hot.pair_count() > most_pairs) return false;
  open.clear();
  for_each_run(wide, [&](int x, int y, int count) { list_pairs(hot.at(x, y), place(x, y), count, open); });
  LightSets bright(hot.rect());
  shade_centres(open.values(), hot, bright);

  const std::span<const Point> neighbours =
      filter != nullptr ? filter->window->taps.subspan(1) : std::span<const Point>();
  const int taps = static_cast<int>(neighbours.size()) + 1;
  const int to_raise = filter != nullptr ? filter->rule->taps_to_raise(*filter) : 1;
  std::array<uint64_t, kBatchSize> certain{};
  std::array<uint64_t, kBatchSize> possible{};
  open.clear();
  certain_.clear();
  for_each_run(band, [&](int x, int y, int count) {
    hot.shared_by_neighbours({x, y}, count, neighbours, filter != nullptr && filter->raises ? to_raise : taps,
                             possible.data());
    // The rule is symmetric: the high limit stays up unless as many taps are low as it takes to raise the low one.
    bright.shared_by_neighbours({x, y}, count, neighbours, taps - to_raise, certain.data());
    const uint64_t* own_hot = hot.at(x, y);
    const uint64_t* own_bright = bright.at(x, y);
    for (int i = 0; i < count; ++i) {
      certain[i] &= own_bright[i];
      possible[i] = (possible[i] | own_hot[i]) & ~certain[i];
    }
    list_pairs(certain.data(), place(x, y), count, certain_);
    list_pairs(possible.data(), place(x, y), count, open);
  });
  found.add(certain_.values(), (before_bit(cycle_.size()) - 1) * (before_bit(0) | after_bit(0)));
  return true;
}

}  // namespace glint
