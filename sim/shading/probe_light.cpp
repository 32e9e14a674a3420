#include "sim/shading/probe_light.h"

#include <Eigen/Geometry>

#include "sim/scene/probe.h"

namespace glint {
namespace {

using Eigen::Vector3f;

constexpr int kTableCells = 32;
using AlbedoTable = std::array<std::array<std::array<float, 2>, kTableCells + 1>, kTableCells + 1>;

// Facets are drawn from the distribution, on a Fibonacci lattice, which leaves only the visibility to weigh them.
std::array<float, 2> integrate_lobe(float cos_view, float roughness) {
  const Vector3f view(std::sqrt(1 - cos_view * cos_view), 0, cos_view);
  Angles angles;
  Batch cos_view_half;
  angles.cos_view.fill(cos_view);
  angles.roughness.fill(roughness);
  for (int i = 0; i < kBatchSize; ++i) {
    const float share = (static_cast<float>(i) + 0.5F) / kBatchSize;
    const float cos2 = (1 - share) / (1 + (std::pow(roughness, 4.F) - 1) * share);
    const float around = 2.39996323F * static_cast<float>(i);
    const Vector3f half(std::sqrt(1 - cos2) * std::cos(around), std::sqrt(1 - cos2) * std::sin(around),
                        std::sqrt(cos2));
    cos_view_half[i] = saturate(view.dot(half));
    angles.cos_half[i] = half.z();
    angles.cos_light[i] = saturate(2 * cos_view_half[i] * half.z() - cos_view);
  }
  angles.cos_view_half = cos_view_half.data();
  Batch lobe;
  Batch density;
  sum_lobes(Distribution::kGgx, Visibility::kSmith, std::array{1.F}, angles, kBatchSize, lobe.data());
  sum_lobes(Distribution::kGgx, Visibility::kNone, std::array{1.F}, angles, kBatchSize, density.data());
  std::array<float, 2> sum{};
  for (int i = 0; i < kBatchSize; ++i) {
    const float weight =
        4 * lobe[i] / density[i] * angles.cos_light[i] * cos_view_half[i] / angles.cos_half[i] / kBatchSize;
    const float grazing = std::pow(1 - cos_view_half[i], 5.F);
    sum = {sum[0] + weight * (1 - grazing), sum[1] + weight * grazing};
  }
  return sum;
}

AlbedoTable make_table() {
  AlbedoTable table{};
  for (int row = 0; row <= kTableCells; ++row) {
    for (int column = 0; column <= kTableCells; ++column) {
      table[row][column] = integrate_lobe(std::max(kLeastCosView, static_cast<float>(column) / kTableCells),
                                          std::max(kLeastRoughness, static_cast<float>(row) / kTableCells));
    }
  }
  return table;
}

template <class Radiance>
Rgb reflect(const Lighting& lighting, const Finish& finish, float cos_view, float roughness_shift,
            const Radiance& radiance) {
  const Rgb f0 = finish.f0();
  Rgb sum{};
  for (const float scale : lighting.lobes) {
    const float roughness = std::clamp(scale * (finish.roughness + roughness_shift), kLeastRoughness, 1.F);
    const auto [by_f0, grazing] = lobe_albedo(cos_view, roughness);
    const Rgb light = radiance(roughness);
    for (int c = 0; c < 3; ++c) sum[c] += lighting.lobe_weight() * light[c] * (f0[c] * by_f0 + grazing);
  }
  return sum;
}

Rgb brightest_near(const Probe& probe, const Vector3f& direction, float roughness, float radians) {
  const Vector3f across = std::min(radians, 1.F) * direction.unitOrthogonal();
  const Vector3f down = direction.cross(across);
  Rgb most{};
  for (int y = -2; y <= 2; ++y) {
    for (int x = -2; x <= 2; ++x) {
      const Vector3f at = direction + (static_cast<float>(x) * across + static_cast<float>(y) * down) / 2;
      const Rgb light = probe.radiance({at.x(), at.y(), at.z()}, roughness);
      if (luminance(light) > luminance(most)) most = light;
    }
  }
  return most;
}

}  // namespace

std::array<float, 2> lobe_albedo(float cos_view, float roughness) {
  static const AlbedoTable kTable = make_table();
  const int column = std::min(kTableCells - 1, static_cast<int>(cos_view * kTableCells));
  const int row = std::min(kTableCells - 1, static_cast<int>(roughness * kTableCells));
  const float right = cos_view * kTableCells - static_cast<float>(column);
  const float down = roughness * kTableCells - static_cast<float>(row);
  const auto term = [&](int i) {
    const auto along = [&](int line) {
      return (1 - right) * kTable[line][column][i] + right * kTable[line][column + 1][i];
    };
    return (1 - down) * along(row) + down * along(row + 1);
  };
  return {term(0), term(1)};
}

void light_by_probe(const Light& light, const Lighting& lighting, const SurfaceSpan& surface, const RgbIn& to_view,
                    const float* slack_radians, int count, const RgbOut& specular, const RgbOut& diffuse) {
  const Probe& probe = *light.probe;
  const Eigen::Matrix3f unturn =
      Eigen::AngleAxisf(static_cast<float>(radians(-light.yaw_deg)), Vector3f::UnitY()).matrix();
  for (int i = 0; i < count; ++i) {
    const Vector3f normal = unturn * Vector3f(surface[kSurfaceX][i], surface[kSurfaceY][i], surface[kSurfaceZ][i]);
    Rgb shine{};
    Rgb irradiance{};
    if (normal.squaredNorm() > 0) {
      const Vector3f view = unturn * Vector3f(to_view[0][i], to_view[1][i], to_view[2][i]);
      const Vector3f mirrored = 2 * normal.dot(view) * normal - view;
      const Finish finish = {{surface[kAlbedo][i], surface[kAlbedo + 1][i], surface[kAlbedo + 2][i]},
                             surface[kSurfaceRoughness][i],
                             surface[kSurfaceMetalness][i]};
      shine = reflect(lighting, finish, saturate(normal.dot(view)), light.roughness_shift, [&](float roughness) {
        return slack_radians != nullptr ? brightest_near(probe, mirrored, roughness, 2 * slack_radians[i])
                                        : probe.radiance({mirrored.x(), mirrored.y(), mirrored.z()}, roughness);
      });
      irradiance = probe.radiance({normal.x(), normal.y(), normal.z()}, 1);
    }
    for (int c = 0; c < 3; ++c) std::tie(specular[c][i], diffuse[c][i]) = std::pair(shine[c], irradiance[c]);
  }
}

Rgb brightest_reflection(const Probe& probe, const Lighting& lighting, const Finish& finish) {
  return reflect(lighting, finish, 1, 0, [&](float roughness) { return probe.brightest(roughness); });
}

}  // namespace glint
