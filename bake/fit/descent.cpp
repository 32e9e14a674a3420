#include "bake/fit/descent.h"

#include <cmath>

#include "sim/core/parallel.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

constexpr float kMomentum = 0.5F;
constexpr float kEnergyMemory = 0.97F;
constexpr float kLeastFittedRoughness = 0.12F;
// Past the ends of a colour's range. Filtering takes contrast away, so texels need more than was painted.
constexpr float kMostDarkening = 0.3F;
constexpr float kMostLightening = 0.25F;
constexpr float kMostLean = 0.85F;

// One of Adam's steps for one texel, whose values share a step size.
template <size_t kCount>
std::array<float, kCount> adam_step(const std::array<float, kCount>& slope, float rate, float& energy,
                                    const std::array<float*, 3>& momentum, int at) {
  float square = 0;
  for (const float part : slope) square += part * part / kCount;
  energy = energy == 0 ? square : std::max(kEnergyMemory * energy + (1 - kEnergyMemory) * square, square / 16);
  const float gain = rate / (std::sqrt(energy) + 1e-6F);
  std::array<float, kCount> step{};
  for (size_t c = 0; c < kCount; ++c) {
    momentum[c][at] = kMomentum * momentum[c][at] + (1 - kMomentum) * slope[c];
    step[c] = -gain * momentum[c][at];
  }
  return step;
}

struct Run {
  std::array<const float*, 3> gradient;
  std::array<float*, 3> momentum;
  std::array<float*, 3> values;
  const float* freedom;
  float* energy;
  int count;
  float rate;
};

void move_normals(const Run run) {
#pragma GCC ivdep
  for (int i = 0; i < run.count; ++i) {
    const std::array step =
        adam_step<2>({run.gradient[0][i], run.gradient[1][i]}, run.rate, run.energy[i], run.momentum, i);
    const std::array lean = {run.values[0][i] + step[0], run.values[1][i] + step[1]};
    const float scale = kMostLean / std::max(kMostLean, std::sqrt(lean[0] * lean[0] + lean[1] * lean[1]));
    for (int c = 0; c < 2; ++c) run.values[c][i] = run.freedom[i] > 0 ? lean[c] * scale : run.values[c][i];
  }
}

// A mask may not grow past its freedom, so it has a `ceiling` of 0.
void move_shares(const Run run, float least, float ceiling) {
#pragma GCC ivdep
  for (int i = 0; i < run.count; ++i) {
    const float own = run.values[0][i];
    const float moved = own + adam_step<1>({run.gradient[0][i]}, run.rate, run.energy[i], run.momentum, i)[0];
    const float most = std::min(1.F, std::max(ceiling, std::max(run.freedom[i], own)));
    run.values[0][i] = run.freedom[i] > 0 ? std::min(std::max(moved, least), most) : own;
  }
}

void move_colours(const Run run, const RgbIn start, const RgbIn span) {
#pragma GCC ivdep
  for (int i = 0; i < run.count; ++i) {
    float slope = 0;
    float along = 0;
    float length2 = 1e-12F;
    for (int c = 0; c < 3; ++c) {
      const float root = std::sqrt(std::max(run.values[c][i], 0.F));
      slope += run.gradient[c][i] * (root + 0.02F) * span[c][i];
      along += (root - start[c][i]) * span[c][i];
      length2 += span[c][i] * span[c][i];
    }
    const float moved = along / length2 + adam_step<1>({slope}, run.rate, run.energy[i], run.momentum, i)[0];
    const float part = std::min(std::max(moved, -kMostDarkening), 1 + kMostLightening);
    for (int c = 0; c < 3; ++c) {
      const float root = saturate(start[c][i] + part * span[c][i]);
      run.values[c][i] = run.freedom[i] > 0 ? root * root : run.values[c][i];
    }
  }
}

}  // namespace

Descent::Descent(const GlitterMap& glitter, Material& material)
    : glitter_(glitter),
      size_(material.size),
      colours_(find_colour_ranges(material, glitter)),
      levels_(size_.full_levels()) {
  for (const Group& group :
       {Group{kNormalX, 2, 0.7F}, {kMask, 1, 1}, {kRoughness, 1, 1}, {kMetalness, 1, 1}, {kRed, 3, 1.3F}}) {
    const MipChain& lead = material.maps[group.first];
    // A map of another size has other levels than the normal map's, so it keeps them.
    if ((lead.is_constant() || lead.size == size_) && (group.first != kMask || material.decal.uses_mask))
      groups_.push_back(group);
  }
  for (const Group& group : groups_) {
    for (int c = group.first; c < group.first + group.count; ++c) {
      MipChain own = {.size = size_, .levels = {plane_of(material.maps[c], size_, Rect::of(size_))}};
      for (int level = 1; level < size_.full_levels(); ++level) {
        const Size size = size_.at_level(level);
        Level& state = levels_[level];
        own.levels.push_back(state.values[c] = std::make_shared<Plane>(
                                 plane_of(material.maps[c], size, Rect::of(size))->cropped(Rect::of(size))));
        state.momentum[c] = Plane(glitter.freedom(level).rect(), 0);
        if (c == group.first) state.energy[c] = Plane(glitter.freedom(level).rect(), 0);
      }
      material.maps[c] = std::move(own);
    }
  }
}

void Descent::step_run(const Group& group, const LevelGradient& gradient, Point from, Point to, int count, float rate) {
  Level& level = levels_[gradient.level];
  Run run = {{},
             {},
             {},
             glitter_.freedom(gradient.level).at(to.x, to.y),
             level.energy[group.first].at(to.x, to.y),
             count,
             rate * group.rate};
  for (int c = 0; c < group.count; ++c) {
    run.gradient[c] = gradient.planes[group.first + c].at(from.x, from.y);
    run.momentum[c] = level.momentum[group.first + c].at(to.x, to.y);
    run.values[c] = level.values[group.first + c]->at(to.x, to.y);
  }
  const auto run_of = [&](const std::array<Plane, 3>& planes) {
    return RgbIn{planes[0].at(to.x, to.y), planes[1].at(to.x, to.y), planes[2].at(to.x, to.y)};
  };
  if (group.first == kNormalX) return move_normals(run);
  if (group.first == kRed)
    return move_colours(run, run_of(colours_[gradient.level].start), run_of(colours_[gradient.level].span));
  move_shares(run, group.first == kRoughness ? kLeastFittedRoughness : 0, group.first == kMask ? 0 : 1);
}

void Descent::step(std::span<const WindowGradient> gradients, float rate) {
  parallel_for(groups_.size(), [&](size_t group) {
    for (const WindowGradient& window : gradients) {
      for (const LevelGradient& gradient : window.levels) {
        const Size size = size_.at_level(gradient.level);
        const Rect free = glitter_.freedom(gradient.level).rect();
        const Rect rect = gradient.planes[0].rect();
        // A gradient may run past the level's edges, and comes in again at the other side.
        for (int y = rect.y0; y < rect.y1; ++y) {
          const int row = wrap(y, size.height);
          for (int shift = floor_divide(rect.x0, size.width) * size.width; shift < rect.x1; shift += size.width) {
            const Rect run = Rect{rect.x0 - shift, row, rect.x1 - shift, row + 1} & free;
            if (!run.empty()) step_run(groups_[group], gradient, {run.x0 + shift, y}, {run.x0, row}, run.width(), rate);
          }
        }
      }
    }
  });
}

}  // namespace glint
