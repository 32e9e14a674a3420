#include "experiments/harness/report/inspect.h"

#include <fmt/ranges.h>

#include "experiments/harness/report/verdict.h"
#include "experiments/harness/study/measuring.h"
#include "sim/core/parallel.h"
#include "sim/texture/flake_texels.h"
#include "sim/texture/median.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

enum Finding : std::uint8_t { kFlakes, kFaded, kThin, kUndilated, kAveraged, kUnscattered, kGpuMib, kFindingCount };
constexpr std::array<std::string_view, kFindingCount> kFindingNames = {
    "flakes", "faded_pct", "under_2_texels_pct", "undilated_pct", "averaged_pct", "skips_scattering_pct", "gpu_mib"};
struct Findings : std::array<double, kFindingCount> {
  std::set<std::string_view> averaged_maps;
};

constexpr double kAveragedPct = 75;
constexpr double kCompressedBitsPerTexel = 28;  // BC5, three BC4 and BC3
constexpr double kUncompressedBitsPerTexel = 5 * 32;

double pct(size_t part, size_t whole) { return 100 * share_of(static_cast<double>(part), static_cast<double>(whole)); }

// A flake's soft edge counts towards its area.
void find_thin_flakes(const FlakeTexels& texels, const Rect& rect, Findings& findings) {
  constexpr double kTwoTexelsWide = 0.8 * kHexagonArea * 4;  // less what sampling and overlaps take
  const Groups flakes = texels.flakes();
  Buffer<float> areas(flakes.count);
  Buffer<bool> counted(rect.area());
  for (size_t i = 0; i < texels.points.size(); ++i) {
    const auto [column, row] = texels.points[i];
    const Rect around = Rect{column, row, column + 1, row + 1}.grown(1) & rect;
    for (int y = around.y0; y < around.y1; ++y) {
      for (int x = around.x0; x < around.x1; ++x) {
        const float mask = (*texels.mask)(x, y);
        if (counted[rect.index(x, y)] || (mask >= 0.5F && (x != column || y != row))) continue;
        counted[rect.index(x, y)] = true;
        areas[flakes.of_point[i]] += mask;
      }
    }
  }
  double thin_area = 0;
  double area = 0;
  for (const float own : areas) {
    area += own;
    thin_area += own < kTwoTexelsWide ? own : 0;
  }
  findings[kFlakes] = flakes.count;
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

// Of the texels whose four in the level before differ, those that hold their mean.
double averaged_pct(const Material& material, const MapRole& role, int level, const Rect& rect) {
  const Size from = material.size.at_level(level - 1);
  const Size to = material.size.at_level(level);
  const MipChain& chain = material.maps[role.first];
  if (chain.is_constant() || chain.size != material.size || level >= chain.level_count()) return 0;
  const Plane& finer = *chain.levels[level - 1];
  const Plane mean = resize_by_area(finer, from, to, rect);
  size_t mixed = 0;
  size_t averaged = 0;
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; ++x) {
      const float spread =
          std::abs(finer(std::min(2 * x, from.width - 1), std::min(2 * y, from.height - 1)) - mean(x, y));
      if (spread < 0.05F) continue;
      ++mixed;
      averaged += std::abs((*chain.levels[level])(x, y) - mean(x, y)) < std::max(0.01F, spread / 6) ? 1 : 0;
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
  // Any one of these, averaged, costs most of the sparkle.
  for (const MapRole& role : std::span(kMapRoles).first(level > 0 ? 4 : 0)) {
    const double own = averaged_pct(material, role, level, rect);
    findings[kAveraged] = std::max(findings[kAveraged], own);
    if (own >= kAveragedPct) findings.averaged_maps.insert(role.name);
  }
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

// Returns the worst that it found in the mips.
std::string advise(const std::string& region, std::span<const Findings> levels, Results& results) {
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
  const bool thin = say(kThin, 40,
                        "many flakes are under 2 texels wide, so filtering and the temporal clamp dim them; widen "
                        "them, or bake --chain fitted");
  const bool undilated =
      say(kUndilated, 25,
          "normals are not dilated past the mask, so filtering flattens each flake's edge; extend them by 2 texels");
  std::set<std::string_view> maps;
  for (const Findings& level : levels.first(std::min<size_t>(4, levels.size())))
    maps.insert(level.averaged_maps.begin(), level.averaged_maps.end());
  const std::string melt = fmt::format("the chain is averaged ({}), so flakes melt into sheen", fmt::join(maps, ", "));
  if (!maps.empty()) say(kAveraged, kAveragedPct, melt + "; bake --chain fitted, and import without regenerating mips");
  if (maps.empty() && levels.size() > 1 && levels[1][kFlakes] > 0)
    results.note(fmt::format("{}: the chain is nested or fitted: none of its maps is averaged.", region));
  say(kUnscattered, 50,
      "most of it is above metalness 0.1 and leaves subsurface scattering, so it looks hard on skin; lower the cover "
      "or the metalness");
  if (levels[0][kFlakes] == 0)
    results.note(fmt::format("{}: level 0 has no flakes; check the mask and the normal map.", region));
  return !maps.empty()        ? melt
         : levels.size() == 1 ? "the maps have no mips, so far pixels alias"
         : undilated          ? "normals stop at the edge of the mask, so filtering flattens each flake"
         : thin               ? "the flakes are too narrow for the texture filter and the temporal filter"
                              : "";
}

Results inspect_first_chain(const Experiment& asked, const std::string& argument) {
  const Experiment experiment = asking_for_looks(asked, std::array{kCloseUpMm, kFaceMm});
  MapCache cache;
  Job job(
      experiment, [&](const MaterialSpec& spec) { return std::vector{chains_of(experiment, spec)[0]}; }, cache);
  const Subject& subject = job.subject;
  const MaterialSpec& spec = subject.spec();
  const ChainSpec& choice = job.chains[0];
  if (choice.kind == ChainSpec::Kind::kTruth)
    throw InputError("the truth has no maps to inspect; name a chain, or none");
  require_memory(spec.least_bytes());
  Bakery bakery(subject, job.chains, TexelNeeds::everything(spec.recipe.size), job.seed);
  const Material material = bakery.materials(job.conditions[0])[0];
  Results results{.name = fmt::format("Inspection of {}", spec.name), .notes = subject.notes()};
  if (spec.maps && !spec.has_stored_chain() && experiment.chains.empty())
    results.note(fmt::format(
        "{}: its files hold no mips, so this inspects the ones that an importer makes: the chain box.", spec.name));
  std::vector<std::string> harms;
  double total_mib = 0;
  for (size_t index = 0; index < subject.regions().size(); ++index) {
    const Region& region = subject.regions()[index];
    std::vector<Findings> levels(level_count(spec, choice));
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
        results.figures.push_back({key, job.seed ? job.seed : spec.own_seed(index), levels[level][finding]});
      }
    }
    harms.push_back(advise(region.name, levels, results));
  }
  results.note(spec.maps ? fmt::format("GPU memory: {:.1f} MiB as stored.", total_mib)
                         : fmt::format("GPU memory: {:.1f} MiB block-compressed, {:.1f} MiB uncompressed.", total_mib,
                                       total_mib * kUncompressedBitsPerTexel / kCompressedBitsPerTexel));
  focus_on_glitter(job, bakery.source());
  measure_pending(job, bakery, [](const Cell&) {});
  results.verdict = describe_look(job, harms[job.cells[0].region], argument);
  return results;
}

}  // namespace

Results inspect(const Experiment& experiment, const std::string& argument) {
  Results results;
  within_budget("this inspection", [&] { results = inspect_first_chain(experiment, argument); });
  return results;
}

}  // namespace glint
