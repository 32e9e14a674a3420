#include "sim/scene/probe.h"

#include <cmath>

#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/texture/resample.h"

#include <Eigen/Core>

namespace glint {
namespace {

using Eigen::Array3f;
using Eigen::Vector3f;

// Each map's cells are about half as wide as its lobe, but for the first.
constexpr std::array kRoughnesses = {0.1F, 0.15F, 0.2F, 0.25F, 0.31F, 0.38F, 0.46F, 0.56F, 0.68F, 0.83F, 1.F};
constexpr std::array kCells = {256, 224, 160, 112, 80, 56, 40, 32, 24, 24, 24};
constexpr int kDepths = 7;
constexpr Size kCoarsest = {8, 4};

// A block of the image, as a lamp at its centre of brightness.
struct Patch {
  Vector3f middle = Vector3f::Zero();
  float solid_angle = 0;
  Eigen::Matrix3f centres = Eigen::Matrix3f::Zero();  // a row for each channel
  Array3f flux = Array3f::Zero();
};

// A quadtree of patches. A sum over the sphere opens only those that are near the lobe, as Barnes and Hut's does.
class Sky {
 public:
  explicit Sky(std::span<const PlanePtr> image) {
    const Size finest = size_at(kDepths - 1);
    std::array<Plane, 3> texels;
    for (int c = 0; c < 3; ++c)
      texels[c] =
          resize_by_area(*image[c], {image[c]->rect().width(), image[c]->rect().height()}, finest, Rect::of(finest));
    for (int depth = 0; depth < kDepths; ++depth) patches_[depth].resize(size_at(depth).area());
    for (int y = 0; y < finest.height; ++y) {
      const double down = kPi * (y + 0.5) / finest.height;
      const auto solid_angle = static_cast<float>(std::sin(down) * 2 * kPi * kPi / static_cast<double>(finest.area()));
      for (int x = 0; x < finest.width; ++x) {
        const double around = 2 * kPi * ((x + 0.5) / finest.width - 0.5);
        const Vector3f direction =
            Eigen::Vector3d(std::sin(around) * std::sin(down), -std::cos(down), -std::cos(around) * std::sin(down))
                .cast<float>();
        const Array3f flux = solid_angle * Array3f(texels[0](x, y), texels[1](x, y), texels[2](x, y)).max(0);
        for (int depth = 0; depth < kDepths; ++depth) {
          const int shift = kDepths - 1 - depth;
          Patch& patch = patches_[depth][Rect::of(size_at(depth)).index(x >> shift, y >> shift)];
          patch = {patch.middle + solid_angle * direction, patch.solid_angle + solid_angle,
                   patch.centres + flux.matrix() * direction.transpose(), patch.flux + flux};
        }
      }
    }
    for (Buffer<Patch>& patches : patches_) {
      for (Patch& patch : patches) {
        patch.middle.stableNormalize();
        for (int c = 0; c < 3; ++c) patch.centres.row(c).stableNormalize();
      }
    }
  }

  Rgb blurred(const Vector3f& direction, float roughness) const {
    Lobe lobe = {direction, std::pow(roughness, 4.F)};
    for (int y = 0; y < kCoarsest.height; ++y) {
      for (int x = 0; x < kCoarsest.width; ++x) add(0, x, y, lobe);
    }
    const Array3f mean = lobe.light / lobe.weight;
    return {mean[0], mean[1], mean[2]};
  }

 private:
  struct Lobe {
    Vector3f direction;
    float alpha2;
    Array3f light = Array3f::Zero();
    float weight = 0;

    float at(float cosine) const {
      const float spread = (1 + cosine) / 2 * (alpha2 - 1) + 1;
      return std::max(cosine, 0.F) / (spread * spread);
    }
  };

  static Size size_at(int depth) { return {kCoarsest.width << depth, kCoarsest.height << depth}; }

  void add(int depth, int x, int y, Lobe& lobe) const {
    constexpr float kMostSize = 0.4F;  // of a patch, over the distance in which the lobe changes
    const Patch& patch = patches_[depth][static_cast<size_t>(y) * size_at(depth).width + x];
    const float side = std::numbers::pi_v<float> / static_cast<float>(size_at(depth).height);
    const float cosine = patch.middle.dot(lobe.direction);
    if (cosine < -side) return;
    if (depth + 1 < kDepths && side * side > kMostSize * kMostSize * std::min(1.F, 2 - 2 * cosine + 4 * lobe.alpha2)) {
      for (int part = 0; part < 4; ++part) add(depth + 1, 2 * x + part % 2, 2 * y + part / 2, lobe);
      return;
    }
    lobe.light +=
        (patch.centres * lobe.direction).array().unaryExpr([&](float own) { return lobe.at(own); }) * patch.flux;
    lobe.weight += lobe.at(cosine) * patch.solid_angle;
  }

  std::array<Buffer<Patch>, kDepths> patches_;
};

// Turns the corners of the square onto the back of the octahedron, and back again.
std::array<float, 2> fold(float s, float t) {
  return {std::copysign(1 - std::abs(t), s), std::copysign(1 - std::abs(s), t)};
}

Rgb mix(const Rgb& from, const Rgb& to, float part) {
  return {from[0] + part * (to[0] - from[0]), from[1] + part * (to[1] - from[1]), from[2] + part * (to[2] - from[2])};
}

}  // namespace

Probe::Probe(std::span<const PlanePtr> image, std::string file_hash) : file_hash_(std::move(file_hash)) {
  const Sky sky(image);
  for (size_t level = 0; level < kCells.size(); ++level) {
    const size_t side = kCells[level] + 1;
    Map& map = maps_.emplace_back(Map{kCells[level], Buffer<Rgb>(side * side), {}});
    parallel_for(side, [&](size_t row) {
      stop_if_cancelled();
      for (size_t column = 0; column < side; ++column) {
        const auto along = [&](size_t i) { return 2 * static_cast<float>(i) / static_cast<float>(map.cells) - 1; };
        const float z = 1 - std::abs(along(column)) - std::abs(along(row));
        const auto [x, y] = z < 0 ? fold(along(column), along(row)) : std::array{along(column), along(row)};
        map.samples[row * side + column] = sky.blurred(Vector3f(x, y, z).normalized(), kRoughnesses[level]);
      }
    });
    map.brightest = std::ranges::max(map.samples, {}, [](const Rgb& sample) { return luminance(sample); });
  }
}

Rgb Probe::Map::at(float s, float t) const {
  const float x = (s + 1) / 2 * static_cast<float>(cells);
  const float y = (t + 1) / 2 * static_cast<float>(cells);
  const int column = std::clamp(static_cast<int>(x), 0, cells - 1);
  const int row = std::clamp(static_cast<int>(y), 0, cells - 1);
  const Rgb* upper = &samples[row * (cells + 1) + column];
  const Rgb* lower = upper + cells + 1;
  const float right = x - static_cast<float>(column);
  return mix(mix(upper[0], upper[1], right), mix(lower[0], lower[1], right), y - static_cast<float>(row));
}

template <class Read>
Rgb Probe::between_maps(float roughness, const Read& read) const {
  if (roughness >= 1) return read(maps_.back());
  size_t next = 1;
  while (kRoughnesses[next] < roughness) ++next;
  const float part = (roughness - kRoughnesses[next - 1]) / (kRoughnesses[next] - kRoughnesses[next - 1]);
  return mix(read(maps_[next - 1]), read(maps_[next]), std::max(0.F, part));
}

Rgb Probe::radiance(const std::array<float, 3>& direction, float roughness) const {
  const float length = std::abs(direction[0]) + std::abs(direction[1]) + std::abs(direction[2]) + 1e-20F;
  std::array place = {direction[0] / length, direction[1] / length};
  if (direction[2] < 0) place = fold(place[0], place[1]);
  return between_maps(roughness, [&](const Map& map) { return map.at(place[0], place[1]); });
}

Rgb Probe::brightest(float roughness) const {
  return between_maps(roughness, [](const Map& map) { return map.brightest; });
}

}  // namespace glint
