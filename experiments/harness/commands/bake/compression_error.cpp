#include "experiments/harness/commands/bake/compression_error.h"

#include <fmt/core.h>

#include <numeric>

#include "sim/formats/map_writer.h"
#include "sim/texture/flake_texels.h"

namespace glint {
namespace {

std::string mean_and_tail(Buffer<float> errors, int decimals, std::string_view unit) {
  const double mean = std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(errors.size());
  const auto tail = errors.begin() + std::ssize(errors) * 95 / 100;
  std::ranges::nth_element(errors, tail);
  return fmt::format("mean {0:.{2}f}{3}, 95th percentile {1:.{2}f}{3}", mean, *tail, decimals, unit);
}

}  // namespace

std::vector<std::string> describe_compression(const Material& material) {
  Material stored = material;
  for (MipChain& chain : stored.maps) chain.levels.resize(std::min(1, chain.level_count()));
  for (const MapRole& role : std::span(kMapRoles).first(2)) {
    pass_through_storage(role, Storage::kBlocks, std::span(stored.maps).subspan(role.first, role.channel_count));
  }
  const Rect whole = Rect::of(material.size);
  const FlakeTexels before(material, 0, whole);
  const FlakeTexels after(stored, 0, whole);
  Buffer<float> angles_deg;
  for (const auto [x, y] : before.points) {
    const auto normal = [x = x, y = y](const FlakeTexels& texels) {
      return Vec3{(*texels.normal_x)(x, y), (*texels.normal_y)(x, y),
                  normal_z((*texels.normal_x)(x, y), (*texels.normal_y)(x, y))};
    };
    const Vec3 a = normal(before);
    const Vec3 b = normal(after);
    angles_deg.push_back(static_cast<float>(
        degrees(2 * std::asin(std::min(1.0, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) / 2)))));
  }
  Buffer<float> edge_errors;
  for (const auto [x, y] : points_at_least(*before.mask, whole, 1e-6F)) {
    if ((*before.mask)(x, y) < 1) edge_errors.push_back(std::abs((*before.mask)(x, y) - (*after.mask)(x, y)));
  }
  std::vector<std::string> lines;
  if (!angles_deg.empty()) {
    lines.push_back(fmt::format(
        "BC5 error on level-0 flake normals: {} (published, with WolvenKit's encoder: 0.13–0.16°, 0.74–1.0°).",
        mean_and_tail(std::move(angles_deg), 2, "°")));
  }
  if (!edge_errors.empty()) {
    lines.push_back(fmt::format("BC4 error on level-0 mask edges: {} (published: 0.019, 0.055).",
                                mean_and_tail(std::move(edge_errors), 3, "")));
  }
  return lines;
}

}  // namespace glint
