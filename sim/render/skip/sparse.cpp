#include "sim/render/skip/sparse.h"

namespace glint {
namespace {

// Widens the ends of a range by more than the kernels' rounding: in linear light, and in the filter's codes.
constexpr float kLinearSlack = 1e-5F;
constexpr float kCodeSlack = 1e-5F;

constexpr std::array<Point, 1> kCentreOnly{};

}  // namespace

SparseShader::SparseShader(const Shot& shot, std::span<const GBuffer> cycle, std::span<const Incidence> lights,
                           std::span<const Overlay> overlays)
    : batch_(shot.scene.view, lights),
      scatter_batch_(shot.scene.view, lights),
      shot_(shot),
      filter_(shot.profile.clamp()),
      taps_(filter_ != nullptr ? filter_->window->taps : kCentreOnly),
      cycle_(cycle),
      overlays_(overlays),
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
  std::vector<int> offsets;  // from the far side in, so the centre is last
  for (const int step : kernel_->steps()) {
    offsets.push_back(step);
    if (step > 0) offsets.push_back(-step);
  }
  std::ranges::reverse(offsets);
  std::vector<int> lanes;
  for (int i = 0; i < batch_.count(); ++i) {
    if (metalness[i] <= kScatterMetalnessLimit) lanes.push_back(i);
  }
  // One batch holds every row that a few pixels' second pass reads: row by row, then pixel by pixel.
  const size_t most_pixels = (kBatchSize - kMostLanes) / offsets.size();
  const int stride = layout_of(cycle_[frame]).width();
  Buffer<Pair> rows;
  std::array<Batch, ScatterKernel::kMostTaps> lit;
  std::vector<const float*> lines(2 * kernel_->reach() + 1);
  const float** centre = &lines[kernel_->reach()];
  RgbBatch across;
  RgbBatch scattered;
  for (size_t first = 0; first < lanes.size(); first += most_pixels) {
    const auto group = std::span(lanes).subspan(first, std::min(most_pixels, lanes.size() - first));
    rows.clear();
    for (const int offset : offsets) {
      for (const int lane : group) {
        const int32_t place = place_of(pairs[lane]) + (taps_[tap].y + offset) * stride + taps_[tap].x;
        rows.push_back(pair_of(place, light_of(pairs[lane])));
      }
    }
    scatter_batch_.assign(rows);
    const int count = scatter_batch_.count();
    const float* row_metalness = scatter_batch_.surface()[kSurfaceMetalness];
    for (size_t k = 0; k < offsets.size(); ++k) {  // the centre's metalness stays
      scatter_batch_.fetch(cycle_[frame], {offsets[k], 0}, kAlbedo);
      shot_.profile.lighting.diffuse->find(scatter_batch_.angles(), count, lit[k].data());
      kernel_->withhold(row_metalness, count, lit[k].data());
      centre[offsets[k]] = lit[k].data();
    }
    kernel_->blur({{count, 1}, centre, row_metalness, across.out(), true}, std::nullopt);
    const int width = static_cast<int>(group.size());
    for (int c = 0; c < 3; ++c) {
      for (size_t k = 0; k < offsets.size(); ++k) centre[offsets[k]] = &across[c][k * width];
      kernel_->blur({{width, 1}, centre, row_metalness + count - width, scattered.out(), false}, c);
    }
    for (size_t i = 0; i < group.size(); ++i) {
      for (int c = 0; c < 3; ++c) diffuse_[c][group[i]] = scattered[c][i];
    }
  }
}

void SparseShader::encode_tap(Side& side, size_t frame, size_t tap, const RgbIn& diffuse, float gain) {
  const int count = batch_.count();
  RgbBatch& value = side.tap(frame, tap);
  add_diffuse(shot_.profile.lighting, batch_.surface(), specular_.in(), diffuse, count, value.out());
  for (int i = 0; !overlays_.empty() && i < count; ++i) {
    const Overlay overlay = overlays_[light_of(batch_.pair(i))];
    for (Batch& channel : value) channel[i] = overlay(channel[i]);
  }
  if (tap == 0) {
    Batch luminance;
    find_luminance(value.in(), count, luminance.data());
    const size_t age = cycle_.size() - 1 - frame;
    const uint32_t bits = before_bit(age) | (filter_ == nullptr ? after_bit(age) : 0);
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
    flag_above(shown[0].data(), shot_.threshold.luminance, after_bit(frames.size() - 1 - f), count, side.flags.data());
  }
}

// Scattered light is a weighted mean of diffuse light, so it lies between the pixel's share of its own and
// `most_diffuse`, and radiance rises with it. Encoding, the settled filter and decoding all rise with each of their
// inputs, the clamp's limits included; the rule's `bounds` gives the range of those. So the two ends enclose what the
// dense path shows.
void SparseShader::decide_within_bounds(std::span<const Pair> pairs, float most_diffuse, Findings& found,
                                        Buffer<Pair>& unsure) {
  const float least_share = std::ranges::min(kernel_.value().own_shares()) * (1 - kLinearSlack);
  Side& least = (*sides_)[0];
  Side& most = (*sides_)[1];
  for_each_batch(pairs, [&](std::span<const Pair> batch) {
    batch_.assign(batch);
    least.flags = most.flags = {};
    const float* metalness = batch_.surface()[kSurfaceMetalness];
    for (size_t frame = 0; frame < cycle_.size(); ++frame) {
      for (size_t tap = 0; tap < taps_.size(); ++tap) {
        shade_tap(frame, tap);
        own_or_else(diffuse_[0].data(), metalness, least_share, 0, batch_.count(), diffuse_[1].data());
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
    found.add(batch, least.flags.data());
  });
}

void SparseShader::decide_exactly(std::span<const Pair> pairs, Findings& found) {
  Side& exact = (*sides_)[0];
  for_each_batch(pairs, [&](std::span<const Pair> batch) {
    batch_.assign(batch);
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
    found.add(batch, exact.flags.data());
  });
}

}  // namespace glint
