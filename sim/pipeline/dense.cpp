#include "sim/pipeline/dense.h"

#include "sim/pipeline/history.h"

namespace glintsim {
namespace {

// A band's images stay in the cache from one stage to the next.
constexpr int kBandPixels = 10000;

class FrameFlags {
 public:
  explicit FrameFlags(const Rect& rect)
      : rect_(rect), flags_(static_cast<size_t>(rect.width() + kMostLanes) * rect.height()) {}

  void add(const Image& image, float threshold, uint32_t bit) {
    Batch luminance;
    for_each_run(rect_, [&](int x, int y, int count) {
      if (image.channel_count() == 3) find_luminance(image.in(x, y), count, luminance.data());
      flag_above(image.channel_count() == 3 ? luminance.data() : image.channels[0].at(x, y), threshold, bit, count,
                 at(x, y));
    });
  }

  void list(uint32_t light, std::vector<Sparkle>& found) {
    constexpr int kGroup = 8;
    found.clear();
    std::array<Sparkle, kBatchSize + 1> run;
    for_each_run(rect_, [&](int x, int y, int count) {
      const uint32_t* flags = at(x, y);
      int listed = 0;
      for (int first = 0; first < count; first += kGroup) {
        uint32_t any = 0;
        for (int i = 0; i < kGroup; ++i) any |= flags[first + i];
        for (int i = first; any != 0 && i < std::min(count, first + kGroup); ++i) {
          run[listed] = {{x + i, y}, light, flags[i]};
          listed += flags[i] != 0 ? 1 : 0;
        }
      }
      found.insert(found.end(), run.begin(), run.begin() + listed);
    });
  }

 private:
  uint32_t* at(int x, int y) {
    return &flags_[static_cast<size_t>(y - rect_.y0) * (rect_.width() + kMostLanes) + (x - rect_.x0)];
  }

  Rect rect_;
  std::vector<uint32_t> flags_;
};

}  // namespace

void find_densely(const Shot& shot, std::span<const GBuffer> cycle, const Rect& rect, const Light& light,
                  uint32_t index, const SparkleSink& take) {
  const int reach = shot.profile.filter_reach();
  std::vector<LightPass> passes;
  passes.reserve(cycle.size());
  for (const GBuffer& gbuffer : cycle) passes.emplace_back(shot, gbuffer, light, rect.grown(reach));
  const int band_rows = std::max(24, kBandPixels / rect.width() / static_cast<int>(cycle.size()));
  std::vector<Sparkle> found;
  for (int y = rect.y0; y < rect.y1; y += band_rows) {
    const Rect band = rect.rows(y, std::min(rect.y1, y + band_rows));
    FrameFlags flags(band);
    std::vector<LitFrame> frames;
    for (size_t f = 0; f < cycle.size(); ++f) {
      flags.add(frames.emplace_back(passes[f].frame(band.grown(reach))).image, shot.threshold.luminance,
                Sparkle::before_bit(f));
    }
    show_cycle(shot, cycle, light, frames);
    for (size_t f = 0; f < cycle.size(); ++f)
      flags.add(frames[f].image, shot.threshold.luminance, Sparkle::after_bit(f));
    flags.list(index, found);
    for (const LitFrame& frame : frames) {
      if (frame.glare)
        std::erase_if(found,
                      [&](const Sparkle& one) { return frame.glares(one.pixel.x, one.pixel.y, shot.threshold); });
    }
    take(found);
  }
}

}  // namespace glintsim
