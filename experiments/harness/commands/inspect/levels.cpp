#include "experiments/harness/commands/inspect/levels.h"

#include <fmt/ranges.h>

#include "experiments/harness/commands/inspect/level_findings.h"
#include "sim/core/parallel.h"

namespace glint {
namespace {

constexpr double kNearlyAllPct = 80;
constexpr size_t kShownLevels = 5;
constexpr double kCompressedBitsPerTexel = 28;  // BC5, three BC4 and BC3
constexpr double kUncompressedBitsPerTexel = 5 * 32;

double gpu_mib(const MaterialSpec& spec, int level) {
  if (spec.maps() == nullptr)
    return kCompressedBitsPerTexel * static_cast<double>(spec.size.at_level(level).area()) / 8 / 0x1p20;
  double bits = 0;
  for (const MapRole& role : kMapRoles) {
    const MapSpec& map = (*spec.maps())[role];
    if (map.file && level < map.info.level_count)
      bits += map.info.gpu_bits_per_texel * static_cast<double>(map.info.size.at_level(level).area());
  }
  return bits / 8 / 0x1p20;
}

// Returns the worst that it found in the mips.
std::string advise(const std::string& region, std::span<const LevelFindings> levels, Results& results) {
  const auto say = [&](Finding finding, double least, std::string_view advice) {
    std::vector<size_t> found;
    for (size_t level = 0; level < levels.size(); ++level) {
      if (levels[level][finding] >= least) found.push_back(level);
    }
    if (found.empty()) return false;
    const bool is_a_run = found.size() > 2 && found.back() - found[0] + 1 == found.size();
    const std::string listed =
        is_a_run ? fmt::format("{} to {}", found[0], found.back()) : fmt::format("{}", fmt::join(found, ", "));
    results.note(fmt::format("Region `{}`, level {}: {}.", region, listed, advice));
    return true;
  };
  say(kFaded, 10,
      fmt::format(
          "flake texels tilt less than 11.48° ({:.0f} % at level 0), so mode 1 fades them and they look printed; "
          "raise the tilt to 12° or more (in a recipe, tilt_floor)",
          levels[0][kFaded]));
  const bool undilated =
      say(kUndilated, 25,
          "normals are not dilated past the mask, so filtering flattens each flake's edge; extend them by 2 texels");
  std::set<std::string_view> maps;
  for (const LevelFindings& level : levels.first(std::min<size_t>(4, levels.size())))
    maps.insert(level.averaged_maps.begin(), level.averaged_maps.end());
  const bool thin = say(
      kThin, 40,
      maps.empty() ? "many flakes are under 2 texels wide, which filtering dims"
                   : "many flakes are under 2 texels wide, which filtering dims; widen them, or bake --chain fitted");
  std::string melt = fmt::format("the chain is averaged ({}), so flakes melt into sheen", fmt::join(maps, ", "));
  if (!maps.empty()) say(kAveraged, kAveragedPct, melt + "; bake --chain fitted, and import without regenerating mips");
  if (maps.empty() && levels.size() > 1 && levels[1][kFlakes] > 0)
    results.note(fmt::format("Region `{}`: the chain is nested or fitted: none of its maps is averaged.", region));
  say(kUnscattered, 50,
      "most of it is above metalness 0.1 and so gets no scattering under the skin, which looks hard; lower the cover "
      "or the metalness");
  if (levels[0][kFlakes] == 0)
    results.note(fmt::format("Region `{}`: level 0 has no flakes; check the mask and the normal map.", region));
  if (levels[0][kFaded] >= kNearlyAllPct) return "nearly all flakes tilt less than 11.48°, so mode 1 fades them flat";
  // A sheen's roughness alone may happen to be a mean.
  if (maps.size() > maps.count("roughness")) return melt;
  return levels.size() == 1 ? "the maps have no mips, so far pixels alias"
         : undilated        ? "normals stop at the edge of the mask, so filtering flattens each flake"
         : thin             ? "the flakes are too narrow for the texture filter and the temporal filter"
                            : "";
}

Table level_table(const Cell& cell, std::span<const LevelFindings> levels) {
  Table table = {fmt::format("The texels of the region {}", cell.region_name()), 1, {{"level"}}};
  for (const std::string_view name : kFindingNames) table.rows.push_back({std::string(name)});
  for (size_t level = 0; level < std::min(kShownLevels, levels.size()); ++level) {
    table.rows[0].push_back(std::to_string(level));
    for (size_t finding = 0; finding < kFindingCount; ++finding)
      table.rows[finding + 1].push_back(fmt::format("{:.{}f}", levels[level][finding], finding == kGpuMib ? 2 : 0));
  }
  return table;
}

}  // namespace

LevelReport inspect_levels(const Cell& cell, ChainMaps& maps, Results& results) {
  const MaterialSpec& spec = *cell.material;
  const Material& material = maps.of(cell);
  std::vector<LevelFindings> levels(level_count(spec, *cell.chain));
  parallel_for(levels.size(), [&](size_t level) {
    levels[level] = inspect_level(material, maps.loaded().measured(cell.region), static_cast<int>(level));
    levels[level][kGpuMib] = gpu_mib(spec, static_cast<int>(level));
  });
  FigureKey key = {Label(spec.name), Label(cell.region_name()), Label(cell.chain_name()), {}, {}};
  for (key.level = 0; key.level < std::ssize(levels); ++key.level) {
    for (size_t finding = 0; finding < kFindingCount; ++finding) {
      key.metric = Label(kFindingNames[finding]);
      results.figures.push_back({key, spec.own_seed(cell.region), levels[key.level][finding]});
    }
  }
  return {level_table(cell, levels), advise(cell.region_name(), levels, results)};
}

std::string describe_gpu_memory(const Cell& cell) {
  const MaterialSpec& spec = *cell.material;
  double mib = 0;
  for (int level = 0; level < level_count(spec, *cell.chain); ++level) mib += gpu_mib(spec, level);
  return spec.maps() != nullptr ? fmt::format("GPU memory: {:.1f} MiB as stored.", mib)
                                : fmt::format("GPU memory: {:.1f} MiB block-compressed, {:.1f} MiB uncompressed.", mib,
                                              mib * kUncompressedBitsPerTexel / kCompressedBitsPerTexel);
}

}  // namespace glint
