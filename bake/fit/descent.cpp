#include "bake/fit/descent.h"

#include <cmath>

#include "sim/core/parallel.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

constexpr float kMomentum = 0.5F;
constexpr float kEnergyMemory = 0.97F;
constexpr float kLeastFittedRoughness = 0.12F;
constexpr float kMostLean = 0.85F;

template <int kCount, class Settle>
void move_texels(const std::array<const float*, 3> gradient, const float* freedom, int count, float rate,
                 float* __restrict energy, const std::array<float*, 3> momentum, const std::array<float*, 3> values,
                 const Settle& settle) {
#pragma GCC ivdep
  for (int i = 0; i < count; ++i) {
    std::array<float, kCount> own{};
    std::array<float, kCount> slope{};
    float square = 0;
    for (int c = 0; c < kCount; ++c) {
      own[c] = values[c][i];
      // A colour moves as its root, in which equal steps look alike.
      slope[c] = gradient[c][i] * (kCount == 3 ? std::sqrt(std::max(own[c], 0.F)) + 0.02F : 1);
      square += slope[c] * slope[c] / kCount;
    }
    energy[i] =
        energy[i] == 0 ? square : std::max(kEnergyMemory * energy[i] + (1 - kEnergyMemory) * square, square / 16);
    const float gain = rate / (std::sqrt(energy[i]) + 1e-6F);
    std::array<float, kCount> moved{};
    for (int c = 0; c < kCount; ++c) {
      momentum[c][i] = kMomentum * momentum[c][i] + (1 - kMomentum) * slope[c];
      moved[c] = (kCount == 3 ? std::sqrt(std::max(own[c], 0.F)) : own[c]) - gain * momentum[c][i];
    }
    settle(moved, std::max(freedom[i], own[0]));
    for (int c = 0; c < kCount; ++c) values[c][i] = freedom[i] > 0 ? moved[c] : own[c];
  }
}

}  // namespace

Descent::Descent(const GlitterMap& glitter, Material& material)
    : glitter_(glitter), size_(material.size), levels_(size_.full_levels()) {
  for (const Group& group :
       {Group{kNormalX, 2, 0.7F}, {kMask, 1, 1}, {kRoughness, 1, 1}, {kMetalness, 1, 1}, {kRed, 3, 0.5F}}) {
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
  std::array<const float*, 3> slopes{};
  std::array<float*, 3> momentum{};
  std::array<float*, 3> values{};
  for (int c = 0; c < group.count; ++c) {
    slopes[c] = gradient.planes[group.first + c].at(from.x, from.y);
    momentum[c] = level.momentum[group.first + c].at(to.x, to.y);
    values[c] = level.values[group.first + c]->at(to.x, to.y);
  }
  const float* freedom = glitter_.freedom(gradient.level).at(to.x, to.y);
  float* energy = level.energy[group.first].at(to.x, to.y);
  rate *= group.rate;
  if (group.first == kNormalX) {
    move_texels<2>(
        slopes, freedom, count, rate, energy, momentum, values, [](std::array<float, 2>& normal, float /*most*/) {
          const float scale = kMostLean / std::max(kMostLean, std::sqrt(normal[0] * normal[0] + normal[1] * normal[1]));
          normal = {normal[0] * scale, normal[1] * scale};
        });
  } else if (group.first == kRed) {
    move_texels<3>(slopes, freedom, count, rate, energy, momentum, values, [](Rgb& roots, float /*most*/) {
      for (float& root : roots) root = saturate(root) * saturate(root);
    });
  } else {
    const float least = group.first == kRoughness ? kLeastFittedRoughness : 0;
    const float ceiling = group.first == kMask ? 0 : 1;
    move_texels<1>(slopes, freedom, count, rate, energy, momentum, values,
                   [=](std::array<float, 1>& value, float most) {
                     value[0] = std::min(std::max(value[0], least), std::min(1.F, std::max(ceiling, most)));
                   });
  }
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
