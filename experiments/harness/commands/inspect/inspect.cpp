#include "experiments/harness/commands/inspect/inspect.h"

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
  double bits = spec.maps ? 0 : kCompressedBitsPerTexel * static_cast<double>(spec.recipe.size.at_level(level).area());
  for (const MapSpec& map : spec.maps.value_or(MapSpecs())) {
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

Results inspect_first_chain(const Experiment& asked, const std::string& argument) {
  const Experiment experiment = asking_for_looks(asked, std::array{kCloseUpMm, kFaceMm});
  MapCache cache;
  Job job(
      experiment, [&](const MaterialSpec& spec) { return std::vector{chains_of(experiment, spec)[0]}; }, cache);
  const LoadedMaterial& subject = job.subject;
  const MaterialSpec& spec = subject.spec();
  const ChainSpec& choice = job.chains[0];
  if (choice.kind == ChainSpec::Kind::kTruth)
    throw InputError("the truth has no maps to inspect; name a chain, or none");
  require_memory(spec.least_bytes());
  ChainMaps bakery(subject, job.chains, TexelNeeds::everything(spec.recipe.size), job.seed);
  const Material material = bakery.materials(job.conditions[0])[0];
  Results results{.name = fmt::format("Inspection of {}", spec.name), .notes = subject.notes()};
  if (spec.maps && !spec.has_stored_chain() && experiment.chains.empty())
    results.note(fmt::format(
        "{}: its files hold no mips, so this inspects the ones that an importer makes: the chain box.", spec.name));
  std::vector<std::string> harms;
  double total_mib = 0;
  for (size_t index = 0; index < subject.regions().size(); ++index) {
    const Region& region = subject.regions()[index];
    std::vector<LevelFindings> levels(level_count(spec, choice));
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
