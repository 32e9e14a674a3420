#include "experiments/harness/inspect.h"

#include <fmt/format.h>

#include "experiments/harness/running/job.h"
#include "sim/support/parallel.h"
#include "sim/texture/flake_texels.h"
#include "sim/texture/median.h"
#include "sim/texture/resample.h"

namespace glintsim {
namespace {

enum Finding : std::uint8_t { kFlakes, kFaded, kThin, kUndilated, kAveraged, kUnscattered, kGpuMib, kFindingCount };
constexpr std::array<std::string_view, kFindingCount> kFindingNames = {
    "flakes", "faded_pct", "under_2_texels_pct", "undilated_pct", "averaged_pct", "skips_scattering_pct", "gpu_mib"};
using Findings = std::array<double, kFindingCount>;

constexpr float kFaintMask = 0.03F;
constexpr double kCompressedBitsPerTexel = 28;  // BC5, three BC4 and BC3
constexpr double kUncompressedBitsPerTexel = 5 * 32;

double pct(size_t part, size_t whole) { return 100 * share_of(static_cast<double>(part), static_cast<double>(whole)); }

// A flake's soft edge counts towards its area.
void find_thin_flakes(const FlakeTexels& texels, const Rect& rect, Findings& findings) {
  constexpr double kTwoTexelsWide = 0.8 * kHexagonArea * 4;  // less what sampling and overlaps take
  const std::vector<Point> points = points_at_least(*texels.mask, rect, kFaintMask);
  const Groups groups = find_groups(points, [&](Point a, Point b) { return texels.share_normal(a, b); });
  std::vector<float> areas(groups.count);
  std::vector<bool> solid(groups.count);
  for (size_t i = 0; i < points.size(); ++i) {
    const float mask = (*texels.mask)(points[i].x, points[i].y);
    areas[groups.of_point[i]] += mask;
    if (mask >= 0.5F) solid[groups.of_point[i]] = true;
  }
  double thin_area = 0;
  double area = 0;
  for (int group = 0; group < groups.count; ++group) {
    if (!solid[group]) continue;
    findings[kFlakes] += 1;
    area += areas[group];
    thin_area += areas[group] < kTwoTexelsWide ? areas[group] : 0;
  }
  findings[kThin] = 100 * share_of(thin_area, area);
}

// Of the bare texels beside a tilted flake, those whose normal is flat, so that filtering bends the flake's.
double undilated_pct(const FlakeTexels& texels, const Rect& rect) {
  size_t beside = 0;
  size_t flat = 0;
  for (const auto [x, y] : texels.points) {
    if (texels.lean(x, y) < 0.1F) continue;
    for (const Point other : {Point{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (!rect.holds(other.x, other.y) || (*texels.mask)(other.x, other.y) >= 0.5F) continue;
      ++beside;
      flat += texels.lean(other.x, other.y) < 0.015F ? 1 : 0;
    }
  }
  return pct(flat, beside);
}

// Of the texels whose four in the level before tilt in different ways, those that hold their mean.
double averaged_pct(const Material& material, const FlakeTexels& texels, int level, const Rect& rect) {
  const Size from = material.size.at_level(level - 1);
  const Size to = material.size.at_level(level);
  const std::array finer = {plane_of(material.maps[kNormalX], from, Rect::of(from)),
                            plane_of(material.maps[kNormalY], from, Rect::of(from))};
  const std::array mean = {resize_by_area(*finer[0], from, to, rect), resize_by_area(*finer[1], from, to, rect)};
  size_t mixed = 0;
  size_t averaged = 0;
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; ++x) {
      const auto from_mean = [&](float nx, float ny) {
        return std::abs(nx - mean[0](x, y)) + std::abs(ny - mean[1](x, y));
      };
      const float spread = from_mean((*finer[0])(2 * x, 2 * y), (*finer[1])(2 * x, 2 * y));
      if (spread < 0.05F) continue;
      ++mixed;
      averaged += from_mean((*texels.normal_x)(x, y), (*texels.normal_y)(x, y)) < std::max(0.02F, spread / 3) ? 1 : 0;
    }
  }
  return pct(averaged, mixed);
}

double gpu_mib(const MaterialSpec& spec, int level) {
  double bits = spec.maps ? 0 : kCompressedBitsPerTexel * static_cast<double>(spec.recipe.size.at_level(level).area());
  for (const MapSpec& map : spec.maps.value_or(MapSpecs())) {
    if (map.file && level < map.info.level_count)
      bits += map.info.gpu_bits_per_texel * static_cast<double>(map.info.size.at_level(level).area());
  }
  return bits / 8 / 0x1p20;
}

Findings inspect_level(const Material& material, const Shape& region, int level) {
  const Size size = material.size.at_level(level);
  Rect rect = material.window.texels(region.box, size);
  if (!Rect::of(size).holds(rect)) rect = Rect::of(size);  // the region wraps
  const FlakeTexels texels(material, level, rect);
  const Decal& decal = material.decal;
  Findings findings{};
  find_thin_flakes(texels, rect, findings);
  const auto fades = [&](Point at) { return decal.reorients_normal && texels.fades(at.x, at.y); };
  findings[kFaded] = pct(std::ranges::count_if(texels.points, fades), texels.points.size());
  if (decal.uses_mask && !material.maps[kMask].is_constant()) findings[kUndilated] = undilated_pct(texels, rect);
  if (level > 0) findings[kAveraged] = averaged_pct(material, texels, level, rect);
  const PlanePtr metalness = plane_of(material.maps[kMetalness], size, rect);
  const PlanePtr alpha = plane_of(material.maps[kAlpha], size, rect);
  size_t covered = 0;
  size_t metal = 0;
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; ++x) {
      const float weight = saturate(decal.surface_alpha * (*alpha)(x, y) * (*alpha)(x, y));
      covered += (*alpha)(x, y) > 0 ? 1 : 0;
      metal +=
          weight * saturate((*metalness)(x, y) * decal.metalness_scale + decal.metalness_bias) > kScatterMetalnessLimit
              ? 1
              : 0;
    }
  }
  findings[kUnscattered] = pct(metal, covered);
  return findings;
}

void advise(const std::string& region, std::span<const Findings> levels, Results& results) {
  const auto say = [&](Finding finding, double least, std::string_view advice) {
    std::vector<size_t> found;
    for (size_t level = 0; level < levels.size(); ++level) {
      if (levels[level][finding] >= least) found.push_back(level);
    }
    if (!found.empty()) results.note(fmt::format("{}, level {}: {}.", region, fmt::join(found, ", "), advice));
    return !found.empty();
  };
  say(kFaded, 10,
      fmt::format(
          "flake texels tilt less than 11.48° ({:.0f} % at level 0), so mode 1 fades them and they look printed; "
          "raise the tilt to 12° or more (in a recipe, tilt_floor)",
          levels[0][kFaded]));
  say(kThin, 40,
      "many flakes are under 2 texels wide, so filtering and the temporal clamp dim them; widen them, or bake --chain "
      "resolved");
  say(kUndilated, 25,
      "normals are not dilated past the mask, so filtering flattens each flake's edge; extend them by 2 texels, or "
      "bake --chain resolved");
  const bool averaged = say(
      kAveraged, 60,
      "the chain is averaged, so flakes melt into sheen; bake --chain resolved, and import without regenerating mips");
  if (!averaged && levels.size() > 1 && levels[1][kFlakes] > 0)
    results.note(fmt::format("{}: the chain is nested: its levels are drawn, not averaged.", region));
  say(kUnscattered, 50,
      "most of it is above metalness 0.1 and leaves subsurface scattering, so it looks hard on skin; lower the cover "
      "or the metalness");
  if (levels[0][kFlakes] == 0)
    results.note(fmt::format("{}: level 0 has no flakes; check the mask and the normal map.", region));
}

}  // namespace

Results inspect(const Experiment& experiment, const MemoryBudget& budget) {
  MapCache cache;
  const Job job(experiment, 0, cache, budget);
  const Subject& subject = job.subject();
  const MaterialSpec& spec = subject.spec();
  const TexelNeeds all = TexelNeeds::everything(spec.recipe.size);
  budget.require(job.bake_bytes(all) + 4.0 * sizeof(float) * static_cast<double>(all.texel_count()),
                 fmt::format("inspecting {}", spec.name));
  const Material material = std::move(job.bake(all).materials[0]);
  const ChainChoice& choice = job.choices()[0];
  Results results{.name = fmt::format("Inspection of {}", spec.name),
                  .sweep = {},
                  .figures = {},
                  .notes = subject.notes(),
                  .simd = {}};
  double total_mib = 0;
  for (size_t index = 0; index < subject.regions().size(); ++index) {
    const Region& region = subject.regions()[index];
    std::vector<Findings> levels(subject.level_count(choice));
    parallel_for(levels.size(),
                 [&](size_t level) { levels[level] = inspect_level(material, region.uv, static_cast<int>(level)); });
    for (int level = 0; level < std::ssize(levels); ++level) {
      levels[level][kGpuMib] = gpu_mib(spec, level);
      total_mib += index == 0 ? levels[level][kGpuMib] : 0;
      for (size_t finding = 0; finding < kFindingCount; ++finding) {
        const FigureKey key = {Label(spec.name),
                               Label(region.name),
                               Label(subject.chain_name(choice, index)),
                               {},
                               Label(kFindingNames[finding]),
                               level};
        results.figures.push_back({key, job.seed(index), levels[level][finding]});
      }
    }
    advise(region.name, levels, results);
  }
  results.note(spec.maps ? fmt::format("GPU memory: {:.1f} MiB as stored.", total_mib)
                         : fmt::format("GPU memory: {:.1f} MiB block-compressed, {:.1f} MiB uncompressed.", total_mib,
                                       total_mib * kUncompressedBitsPerTexel / kCompressedBitsPerTexel));
  return results;
}

}  // namespace glintsim
