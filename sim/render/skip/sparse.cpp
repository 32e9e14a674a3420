#include "sim/render/skip/sparse.h"

namespace glint {
namespace {

// Widens the ends of a range by more than the kernels' rounding: in linear light, and in the filter's codes.
constexpr float kLinearSlack = 1e-5F;
constexpr float kCodeSlack = 1e-5F;

constexpr std::array<Point, 1> kCentreOnly{};

// Without a branch, as about half of them are.
void append_flagged(std::span<const Pair> pairs, const uint32_t* flags, Buffer<Pair>& found) {
  size_t count = found.size();
  found.insert(found.end(), pairs.begin(), pairs.end());
  Pair* out = found.data();
  for (size_t i = 0; i < pairs.size(); ++i) {
    out[count] = pairs[i];
    out[count].frames = flags[i];
    count += flags[i] != 0 ? 1 : 0;
  }
  found.resize(count);
}

RgbIn grey(const Batch& values) { return {values.data(), values.data(), values.data()}; }

}  // namespace

SparseShader::SparseShader(const Shot& shot, std::span<const GBuffer> cycle, std::span<const Incidence> lights)
    : batch_(shot.scene.view, lights),
      scatter_batch_(shot.scene.view, lights),
      shot_(shot),
      filter_(shot.profile.temporal ? &*shot.profile.temporal : nullptr),
      taps_(filter_ != nullptr ? filter_->window->taps : kCentreOnly),
      cycle_(cycle),
      sides_(std::make_unique_for_overwrite<std::array<Side, 2>>()) {
  if (shot.profile.scatter) kernel_.emplace(*shot.profile.scatter, cycle[0].mm_per_pixel);
}

// Leaves the pixel's specular light, and its own diffuse light in the first channel.
void SparseShader::shade_tap(size_t frame, size_t tap) {
  const Lighting& lighting = shot_.profile.lighting;
  batch_.fetch(cycle_[frame], taps_[tap]);
  find_specular(lighting, batch_.surface(), batch_.angles(), batch_.count(), specular_.out());
  lighting.diffuse->find(batch_.angles(), batch_.count(), diffuse_[0].data());
}

// Turns that diffuse light into three channels, scattered where the pixel takes part.
void SparseShader::scatter_tap(std::span<const Pair> pairs, size_t frame, size_t tap) {
  diffuse_[1] = diffuse_[2] = diffuse_[0];
  if (!kernel_) return;
  const float* metalness = batch_.surface()[kSurfaceMetalness];
  const std::span<const int> offsets = kernel_->offsets();
  std::vector<int> lanes;
  for (int i = 0; i < batch_.count(); ++i) {
    if (metalness[i] <= kScatterMetalnessLimit) lanes.push_back(i);
  }
  // One batch holds every row that a few pixels' second pass reads: row by row, then pixel by pixel.
  const size_t most_pixels = (kBatchSize - kMostLanes) / offsets.size();
  Buffer<Pair> rows;
  std::array<Batch, ScatterKernel::kMostTaps> lit;
  std::array<const float*, ScatterKernel::kMostTaps> across_taps{};
  std::array<RgbIn, ScatterKernel::kMostTaps> down_taps{};
  RgbBatch across;
  RgbBatch scattered;
  for (size_t first = 0; first < lanes.size(); first += most_pixels) {
    const auto group = std::span(lanes).subspan(first, std::min(most_pixels, lanes.size() - first));
    rows.clear();
    for (size_t k = 0; k < offsets.size(); ++k) {
      down_taps[k] = {&across[0][rows.size()], &across[1][rows.size()], &across[2][rows.size()]};
      for (const int lane : group) {
        const Point at = pairs[lane].pixel;
        rows.push_back({{at.x + taps_[tap].x, at.y + taps_[tap].y + offsets[k]}, pairs[lane].light});
      }
    }
    scatter_batch_.assign(rows, cycle_[frame]);
    const int count = scatter_batch_.count();
    const float* row_metalness = scatter_batch_.surface()[kSurfaceMetalness];
    for (size_t k = offsets.size(); k-- > 0;) {  // the centre last, so that its metalness stays
      scatter_batch_.fetch(cycle_[frame], {offsets[k], 0});
      shot_.profile.lighting.diffuse->find(scatter_batch_.angles(), count, lit[k].data());
      kernel_->withhold(row_metalness, count, lit[k].data());
      across_taps[k] = lit[k].data();
    }
    kernel_->across(across_taps, row_metalness, count, across.out());
    kernel_->down(down_taps, row_metalness, static_cast<int>(group.size()), scattered.out());
    for (size_t i = 0; i < group.size(); ++i) {
      for (int c = 0; c < 3; ++c) diffuse_[c][group[i]] = scattered[c][i];
    }
  }
}

void SparseShader::encode_tap(Side& side, size_t frame, size_t tap, const RgbIn& diffuse, float gain) {
  const int count = batch_.count();
  RgbBatch& value = side.tap(frame, tap);
  add_diffuse(shot_.profile.lighting, batch_.surface(), specular_.in(), diffuse, count, value.out());
  if (tap == 0) {
    Batch luminance;
    find_luminance(value.in(), count, luminance.data());
    const size_t age = cycle_.size() - 1 - frame;
    const uint32_t bits = Pair::before_bit(age) | (filter_ == nullptr ? Pair::after_bit(age) : 0);
    flag_above(luminance.data(), shot_.threshold.luminance / gain, bits, count, side.flags.data());
  }
  if (filter_ == nullptr) return;
  if (!filter_->per_channel) find_luminance(value.in(), count, value[0].data());
  for (int c = 0; c < filter_->channel_count(); ++c) {
    filter_->space->encode(shot_.profile.nits, value[c].data(), count, value[c].data());
  }
}

void SparseShader::find_limits(size_t frame, bool bounded) {
  if (filter_ == nullptr) return;
  for (int c = 0; c < filter_->channel_count(); ++c) {
    std::array<std::array<const float*, kMostWindowTaps>, 2> codes{};
    std::array<Limits, 2> limits{};
    for (size_t end = 0; end < 2; ++end) {
      Side& side = (*sides_)[end];
      for (size_t tap = 0; tap < taps_.size(); ++tap) codes[end][tap] = side.tap(frame, tap)[c].data();
      limits[end] = {side.frames[frame].low[c].data(), side.frames[frame].high[c].data()};
    }
    const Taps first(codes[0].data(), taps_.size());
    if (bounded) {
      filter_->rule->bounds(*filter_, first, {codes[1].data(), taps_.size()}, batch_.count(), limits[0], limits[1]);
    } else {
      filter_->rule->limits(*filter_, first, batch_.count(), limits[0]);
    }
  }
}

void SparseShader::finish(Side& side, float gain) {
  if (filter_ == nullptr) return;
  const int count = batch_.count();
  const auto frames = std::span(side.frames).first(cycle_.size());
  std::array<FilterFrame, kMostJitterFrames> inputs{};
  for (int c = 0; c < filter_->channel_count(); ++c) {
    std::ranges::transform(frames, inputs.begin(), [&](Frame& frame) {
      return FilterFrame{frame.code[c].data(), frame.low[c].data(), frame.high[c].data(), frame.history[c].data()};
    });
    settle_history(*filter_, std::span(inputs).first(frames.size()), count);
    for (Frame& frame : frames) {
      float* history = frame.history[c].data();
      for (int i = 0; gain != 1 && i < count; ++i) history[i] *= gain;
      filter_->space->decode(shot_.profile.nits, history, count, history);
    }
  }
  for (size_t f = 0; f < frames.size(); ++f) {
    RgbBatch& shown = frames[f].history;
    if (filter_->per_channel) find_luminance(shown.in(), count, shown[0].data());
    flag_above(shown[0].data(), shot_.threshold.luminance, Pair::after_bit(frames.size() - 1 - f), count,
               side.flags.data());
  }
}

// Scattered light is a weighted mean of diffuse light, so it lies between 0 and `most_diffuse`, and radiance rises with
// it. Encoding, the settled filter and decoding all rise with each of their inputs, the clamp's limits included; the
// rule's `bounds` gives the range of those. So the two ends enclose what the dense path shows.
void SparseShader::decide_within_bounds(std::span<const Pair> pairs, float most_diffuse, Buffer<Pair>& found,
                                        Buffer<Pair>& unsure) {
  Side& least = (*sides_)[0];
  Side& most = (*sides_)[1];
  for_each_batch(pairs, [&](std::span<const Pair> batch) {
    batch_.assign(batch, cycle_[0]);
    least.flags = most.flags = {};
    const float* metalness = batch_.surface()[kSurfaceMetalness];
    for (size_t frame = 0; frame < cycle_.size(); ++frame) {
      for (size_t tap = 0; tap < taps_.size(); ++tap) {
        shade_tap(frame, tap);
        own_or_else(diffuse_[0].data(), metalness, 0, 0, batch_.count(), diffuse_[1].data());
        own_or_else(diffuse_[0].data(), metalness, 0, most_diffuse, batch_.count(), diffuse_[2].data());
        encode_tap(least, frame, tap, grey(diffuse_[1]), 1 - kLinearSlack);
        encode_tap(most, frame, tap, grey(diffuse_[2]), 1 + kLinearSlack);
      }
      find_limits(frame, true);
    }
    finish(least, 1 - kCodeSlack);
    finish(most, 1 + kCodeSlack);
    for (size_t i = 0; i < batch.size(); ++i) {
      assert((least.flags[i] & ~most.flags[i]) == 0);
      if (least.flags[i] == most.flags[i]) continue;
      unsure.push_back(batch[i]);
      least.flags[i] = 0;
    }
    append_flagged(batch, least.flags.data(), found);
  });
}

void SparseShader::decide_exactly(std::span<const Pair> pairs, Buffer<Pair>& found) {
  Side& exact = (*sides_)[0];
  for_each_batch(pairs, [&](std::span<const Pair> batch) {
    batch_.assign(batch, cycle_[0]);
    exact.flags = {};
    for (size_t frame = 0; frame < cycle_.size(); ++frame) {
      for (size_t tap = 0; tap < taps_.size(); ++tap) {
        shade_tap(frame, tap);
        scatter_tap(batch, frame, tap);
        encode_tap(exact, frame, tap, diffuse_.in(), 1);
      }
      find_limits(frame, false);
    }
    finish(exact, 1);
    append_flagged(batch, exact.flags.data(), found);
  });
}

}  // namespace glint
