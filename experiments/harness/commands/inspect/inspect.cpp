// `inspect`: what will hurt a material's sparkle at each level, and what to do about it.
#include "experiments/harness/commands/call.h"
#include "experiments/harness/commands/results.h"
#include "experiments/harness/config/request.h"
#include "experiments/harness/study/plan.h"

#include <fmt/ranges.h>

#include "experiments/harness/commands/inspect/level_findings.h"
#include "experiments/harness/commands/inspect/verdict.h"
#include "experiments/harness/study/measuring.h"
#include "sim/core/parallel.h"

namespace glint {
namespace {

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
    if (!found.empty()) results.note(fmt::format("Region `{}`, level {}: {}.", region, fmt::join(found, ", "), advice));
    return !found.empty();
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
  const std::string melt = fmt::format("the chain is averaged ({}), so flakes melt into sheen", fmt::join(maps, ", "));
  if (!maps.empty()) say(kAveraged, kAveragedPct, melt + "; bake --chain fitted, and import without regenerating mips");
  if (maps.empty() && levels.size() > 1 && levels[1][kFlakes] > 0)
    results.note(fmt::format("Region `{}`: the chain is nested or fitted: none of its maps is averaged.", region));
  say(kUnscattered, 50,
      "most of it is above metalness 0.1 and so gets no scattering under the skin, which looks hard; lower the cover "
      "or the metalness");
  if (levels[0][kFlakes] == 0)
    results.note(fmt::format("Region `{}`: level 0 has no flakes; check the mask and the normal map.", region));
  return !maps.empty()        ? melt
         : levels.size() == 1 ? "the maps have no mips, so far pixels alias"
         : undilated          ? "normals stop at the edge of the mask, so filtering flattens each flake"
         : thin               ? "the flakes are too narrow for the texture filter and the temporal filter"
                              : "";
}

// How a command line would name the request's material.
std::string as_argument(const glintsim::Request& request) {
  const auto quoted = [](std::string word) {
    if (word.find_first_of(" \"'\\$&;|<>()[]{}*?#`!") == std::string::npos) return word;
    for (size_t at = word.find('\''); at != std::string::npos; at = word.find('\'', at + 4))
      word.replace(at, 1, "'\\''");
    return '\'' + word + '\'';
  };
  std::vector<std::string> words;
  if (!request.materials.empty() && request.materials[0].source != glintsim::Material().source)
    words.push_back(quoted(request.materials[0].source));
  for (const auto& [key, value, origin] : request.settings) {
    if (key != "chains" && key != "storage")
      words.push_back(origin.starts_with("--") ? origin + ' ' + quoted(value)
                                               : "--set " + quoted(fmt::format("{}={}", key, value)));
  }
  return words.empty() ? "MATERIAL" : fmt::format("{}", fmt::join(words, " "));
}

Results inspect_first_chain(Configuration asked, const std::string& argument) {
  const MaterialSpec& spec = *asked.material;
  const bool gets_importers_mips = spec.maps() != nullptr && !spec.has_stored_chain() && asked.chains.empty();
  const ChainSpec chain = chains_of(asked)[0];
  if (chain.kind == ChainSpec::Kind::kTruth)
    throw InputError("the truth has no maps to inspect; name a chain, or none");
  asked.chains = {chain};
  const std::vector<Cell> cells = look_cells(asked, std::array{kCloseUpMm, kFaceMm});
  require_memory(spec.least_bytes());
  MapCache cache;
  const LoadedMaterial loaded(asked.material, cache);
  ChainMaps maps(loaded, cells, TexelNeeds::everything(spec.size));
  const Material& material = maps.of(cells[0]);

  Results results{.name = fmt::format("Inspection of {}", spec.name), .notes = loaded.notes()};
  if (gets_importers_mips)
    results.note(fmt::format(
        "{}: its files hold no mips, so this inspects the ones that an importer makes: the chain box.", spec.name));
  std::vector<std::string> harms;
  double total_mib = 0;
  for (size_t index = 0; index < spec.region_count(); ++index) {
    std::vector<LevelFindings> levels(level_count(spec, chain));
    parallel_for(levels.size(), [&](size_t level) {
      levels[level] = inspect_level(material, loaded.measured(index), static_cast<int>(level));
    });
    for (int level = 0; level < std::ssize(levels); ++level) {
      levels[level][kGpuMib] = gpu_mib(spec, level);
      total_mib += index == 0 ? levels[level][kGpuMib] : 0;
      for (size_t finding = 0; finding < kFindingCount; ++finding) {
        const FigureKey key = {Label(spec.name),
                               Label(spec.region_name(index)),
                               Label(chain_name(spec, chain, index)),
                               {},
                               Label(kFindingNames[finding]),
                               level};
        results.figures.push_back({key, asked.seed ? asked.seed : spec.own_seed(index), levels[level][finding]});
      }
    }
    harms.push_back(advise(spec.region_name(index), levels, results));
  }
  results.note(spec.maps() != nullptr
                   ? fmt::format("GPU memory: {:.1f} MiB as stored.", total_mib)
                   : fmt::format("GPU memory: {:.1f} MiB block-compressed, {:.1f} MiB uncompressed.", total_mib,
                                 total_mib * kUncompressedBitsPerTexel / kCompressedBitsPerTexel));
  const std::vector<Cell> judged = cells_in(cells, find_glitter(loaded, maps.source()));
  const std::vector<Values> values = measure_cells(judged, maps);
  results.verdict = describe_look(judged[0], values[0], values[1], harms[judged[0].region], argument);
  return results;
}

Results inspect_request(const glintsim::Request& request) {
  const Experiment experiment =
      read_request(request, "inspect",
                   {"levels", "framings", "camera", "metrics", "sweep", "expect", "published", "baseline", "plot"});
  const Configuration asked = only_configuration(experiment, request, "inspect");
  if (request.experiment.empty() && asked.chains.size() > 1) throw InputError("an inspection has one chain; give one");
  Results results;
  within_budget("this inspection", [&] { results = inspect_first_chain(asked, as_argument(request)); });
  return results;
}

}  // namespace
}  // namespace glint

namespace glintsim {

Results inspect(const Request& request, const Control& control) {
  return glint::as_call(control, [&] { return glint::to_public({glint::inspect_request(request)}); });
}

}  // namespace glintsim
