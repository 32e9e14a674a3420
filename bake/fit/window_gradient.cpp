#include "bake/fit/window_gradient.h"

#include <numeric>

#include "bake/fit/sample_gradient.h"
#include "sim/shading/appearance.h"
#include "sim/temporal/clamp/history_gradient.h"
#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

// Beside the last, which always matters.
constexpr size_t kEarlierFrames = 2;

// The slope of a colour space's curve at each value, by a difference.
Image encoding_slopes(const Image& linear, const ColourSpace& space, float nits) {
  constexpr float kStep = 0.02F;
  constexpr float kFloor = 0.002F;  // the curve is upright at black
  Image slopes(linear.rect(), 3);
  Batch below;
  Batch above;
  for (int c = 0; c < 3; ++c) {
    for_each_run(linear.rect(), [&](int x, int y, int count) {
      const float* value = linear.channels[c].at(x, y);
      for (int i = 0; i < count; ++i) {
        below[i] = std::max(value[i], kFloor) * (1 - kStep);
        above[i] = std::max(value[i], kFloor) * (1 + kStep);
      }
      space.encode(nits, below.data(), count, below.data());
      space.encode(nits, above.data(), count, above.data());
      float* __restrict out = slopes.channels[c].at(x, y);
      for (int i = 0; i < count; ++i) out[i] = (above[i] - below[i]) / (2 * kStep * std::max(value[i], kFloor));
    });
  }
  return slopes;
}

template <class Combine>
void combine(Image& image, const Image& with, const Combine& function) {
  for (int c = 0; c < 3; ++c) {
    for_each_run(image.rect(), [&](int x, int y, int count) {
      float* own = image.channels[c].at(x, y);
      std::transform(own, own + count, with.channels[c].at(x, y), own, function);
    });
  }
}

Matrix3 transposed(Matrix3 matrix) {
  for (int i = 0; i < 3; ++i) std::swap(matrix[i][(i + 1) % 3], matrix[(i + 1) % 3][i]);
  return matrix;
}

// From a derivative by a picture's ITP to one by its linear values.
void back_through_itp(const Image& picture, float nits, Image& gradient) {
  const Rect rect = gradient.rect();
  Image cones(rect, 3);
  mix_channels(rgb_to_lms(), picture, rect, cones);
  mix_channels(transposed(lms_to_itp()), gradient, rect, gradient);
  combine(gradient, encoding_slopes(cones, pq_space(), nits), std::multiplies());
  mix_channels(transposed(rgb_to_lms()), gradient, rect, gradient);
}

// What one light's way forward leaves for the way back.
struct Trace {
  std::vector<Image> codes;
  std::vector<Image> history;
  std::vector<Image> slopes;  // of the chosen frames' encoding
};

std::vector<WeightedFrame> choose_frames(size_t count, const FitWindow& window, bool filtered) {
  std::vector<WeightedFrame> chosen = {{count - 1, 1}};
  const size_t earlier = filtered ? count - 1 : 0;
  const size_t taken = window.frame_draw ? std::min(earlier, kEarlierFrames) : earlier;
  for (size_t i = 0; i < taken; ++i)
    chosen.push_back({(window.frame_draw.value_or(0) % earlier + i * earlier / taken) % earlier,
                      static_cast<float>(earlier) / static_cast<float>(taken)});
  return chosen;
}

// Wrapped sources, continued past the edges so that they lie together.
void unwrap(AxisTaps& taps, int texels) {
  for (size_t i = 1; i < taps.sources.size(); ++i)
    taps.sources[i] += floor_divide(taps.sources[i - 1] - taps.sources[i] + texels / 2, texels) * texels;
}

// The transpose of sampling.
void spread_over_texels(const Stages& stages, size_t frame, const SamplePlanes& by_sample,
                        std::vector<LevelGradient>& levels) {
  const Material& material = stages.shot().material;
  const Rect rect = by_sample[0].rect();
  for (auto& [level, across, down] : stages.sampler(rect, frame).taps(material.window, material.maps[kNormalX])) {
    if (level == 0) continue;
    const Size size = material.size.at_level(level);
    unwrap(across, size.width);
    unwrap(down, size.height);
    const double texels_per_pixel = stages.camera().mm_per_pixel() / material.window.texel_side_mm(size);
    for (float& weight : down.weights) weight *= static_cast<float>(texels_per_pixel * texels_per_pixel);
    const auto read = [&](const AxisTaps& columns, const AxisTaps& rows) {
      return Rect{std::ranges::min(columns.sources), std::ranges::min(rows.sources),
                  std::ranges::max(columns.sources) + 1, std::ranges::max(rows.sources) + 1};
    };
    auto own = std::ranges::find(levels, level, &LevelGradient::level);
    if (own == levels.end()) own = levels.insert(own, {level, {}});
    const Rect known = own->planes[0].rect();
    const auto align = [&](AxisTaps& taps, int start, int texels) {
      const int shift =
          known.empty() ? 0 : floor_divide(start - std::ranges::min(taps.sources) + texels / 2, texels) * texels;
      for (int& source : taps.sources) source += shift;
    };
    align(across, known.x0, size.width);
    align(down, known.y0, size.height);
    for (int c = 0; c < kAlpha; ++c) {
      if (known.empty() || !known.holds(read(across, down))) {
        Plane wider(known | read(across, down), 0);
        wider.paste(own->planes[c], known);
        own->planes[c] = std::move(wider);
      }
      add_spread(by_sample[c], across, down, own->planes[c]);
    }
  }
}

}  // namespace

std::vector<LevelGradient> find_gradient(const Stages& stages, const FitWindow& window, const Loss& loss) {
  const Profile& profile = stages.shot().profile;
  const std::span<const Light> lights = stages.shot().scene.lights;
  const Clamp* filter = profile.clamp();
  const std::vector<GBuffer> cycle = stages.surface_cycle(window.pixels);
  const std::vector<WeightedFrame> chosen = choose_frames(cycle.size(), window, filter != nullptr);
  std::vector<Trace> traces(lights.size());
  std::vector<Image> pictures;
  for (size_t light = 0; light < lights.size(); ++light) {
    Trace& trace = traces[light];
    trace.slopes.resize(chosen.size());
    const auto keep = [&](CycleFrame& frame) {
      for (size_t i = 0; filter != nullptr && i < chosen.size(); ++i) {
        if (chosen[i].index == frame.index) trace.slopes[i] = encoding_slopes(frame.lit, *filter->space, profile.nits);
      }
      trace.codes.push_back(std::move(frame.codes));
      trace.history.push_back(std::move(frame.shown));
    };
    stages.run_cycle(cycle, lights[light], window.pixels, keep, true);
    pictures.push_back(trace.history.back().cropped(window.pixels));
    pictures.back().convert(linear_space(), profile.nits);
  }

  std::vector<Image> by_picture = loss(pictures);
  std::vector<std::vector<Image>> by_lit(chosen.size());  // by frame, then by light
  for (size_t light = 0; light < lights.size(); ++light) {
    Image& gradient = by_picture[light];
    back_through_itp(pictures[light], profile.nits, gradient);
    if (filter == nullptr) {
      by_lit[0].push_back(std::move(gradient));
      continue;
    }
    const Trace trace = std::move(traces[light]);
    combine(gradient, encoding_slopes(pictures[light], *filter->space, profile.nits), std::divides());
    std::vector<Image> by_code = back_through_filter(*filter, trace.codes, trace.history, gradient, chosen);
    for (size_t i = 0; i < chosen.size(); ++i) {
      combine(by_code[i], trace.slopes[i], std::multiplies());
      by_lit[i].push_back(std::move(by_code[i]));
    }
  }
  std::vector<LevelGradient> levels;
  for (size_t i = 0; i < chosen.size(); ++i)
    spread_over_texels(stages, chosen[i].index, back_through_shading(stages, chosen[i].index, by_lit[i]), levels);
  return levels;
}

WindowGradient find_gradient(const Stages& stages, std::span<const Image> truths, const FitWindow& window) {
  WindowGradient gradient;
  const LossTerms terms = {stages.shot().profile.nits, stages.shot().threshold.luminance, window.sparkle_push};
  gradient.levels = find_gradient(stages, window, [&](std::span<const Image> pictures) {
    return loss_gradient(terms, pictures, truths, gradient.sparkles);
  });
  return gradient;
}

}  // namespace glint
