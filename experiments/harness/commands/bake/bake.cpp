#include "experiments/harness/commands/bake/bake.h"

#include <fmt/ranges.h>

#include <sstream>

#include "experiments/harness/commands/bake/compression_error.h"
#include "experiments/harness/commands/bake/manifest.h"
#include "experiments/harness/commands/inspect/verdict.h"
#include "experiments/harness/commands/output_folder.h"
#include "experiments/harness/picture/display.h"
#include "experiments/harness/picture/swatches.h"
#include "experiments/harness/report/tabulate.h"
#include "experiments/harness/study/measuring.h"
#include "sim/core/call.h"
#include "sim/formats/png.h"

namespace glint {
namespace {

constexpr std::array kPreviewFramingsMm = {kCloseUpMm, kFaceMm, 0.7};

ChainSpec chain_to_bake(const Experiment& experiment, const MaterialSpec& spec) {
  if (experiment.chains.size() > 1) throw InputError("a bake has one chain; give one");
  ChainSpec chain =
      experiment.chains.empty() ? default_chain(spec, "fitted", "fitted") : chains_of(experiment, spec)[0];
  if (chain.kind == ChainSpec::Kind::kTruth) {
    throw InputError(
        "the truth cannot be baked: it is the mean of the light over each pixel, which no texture holds; bake --chain "
        "fitted, which comes nearest");
  }
  chain.request.regions_choose = !spec.maps;
  return chain;
}

// The look metrics of the job's last two chains, and a picture of all three.
std::string compare_with_truth(Job& job, ChainMaps& bakery, OutputFolder& output) {
  focus_on_glitter(job, bakery.source());
  TexelNeeds needs = needs_of_pending(job);
  add_swatch_needs(job, needs);
  bakery.narrow(needs);
  const Swatches swatches = render_swatches(job, bakery, 384);
  std::vector<ByteImage> panels;
  std::vector<std::string> labels;
  for (const auto& [scale, pictures] : swatches.rows) {
    panels.insert(panels.end(), pictures.begin(), pictures.end());
    for (size_t i = 0; i < pictures.size(); ++i)
      labels.push_back(fmt::format("{}{}\n{}", swatches.chains[i], i == 1 ? " (this export)" : "", scale));
  }
  output.add("preview.png", encode_png(lay_out(panels, labels, swatches.chains.size())));
  std::erase_if(job.cells, [&](const Cell& cell) {
    return cell.chain == 0 || (cell.chain == 2 && swatches.chains[1] == swatches.chains[2]);
  });
  measure_pending(job, bakery, [](const Cell&) {});
  return to_text(
      tabulate({.name = "Against the truth (100 % kept, and errors of 0, would be ideal):", .figures = job.figures()}));
}

std::vector<std::string> describe_export(const Job& job, const Manifest& manifest, const MapFormat& format,
                                         const Path& folder) {
  const MaterialSpec& source = job.subject.spec();
  const MaterialSpec& spec = manifest.spec();
  const Size size = spec.recipe.size;
  std::set<std::string_view> chains;
  for (size_t region = 0; region < job.subject.regions().size(); ++region)
    chains.insert(job.subject.chain_name(job.chains[1], region));
  std::vector<std::string> lines = job.subject.notes();
  lines.push_back(fmt::format("Wrote {} maps of {} × {} with {} levels ({}), material.yaml and preview.png, to {}.",
                              manifest.map_count(), size.width, size.height, size.full_levels(),
                              fmt::join(chains, ", "), folder.string()));
  if (job.chains[1].request.regions_choose && (chains.size() > 1 || !chains.contains(job.chains[1].name)))
    lines.push_back(fmt::format("A region that has a `chain` of its own, or is `grain`, keeps that in place of {}.",
                                job.chains[1].name));
  if (spec.placement != MaterialSpec::Placement::kAssumed) {
    const auto [scale, offset] = spec.recipe.window.constants();
    lines.push_back(fmt::format("UVScaleX {:.6f}, UVOffsetX {:.6f}, UVScaleY {:.6f}, UVOffsetY {:.6f}", scale[0],
                                offset[0] + 0.0, scale[1], offset[1] + 0.0));
  }
  if (source.maps && (*source.maps)[0].file && (*source.maps)[0].file->green_up)
    lines.emplace_back(
        "Your normal map has green up (OpenGL). The export has green down (DirectX), and material.yaml records that.");
  if (level_count(source, job.chains[1]) < size.full_levels())
    lines.emplace_back(
        "The levels that the maps lacked are averaged from their last; --chain fitted keeps their sparkle.");
  if (format.name == "dds" && (size.width % 2 == 1 || size.height % 2 == 1))
    lines.emplace_back("WolvenKit refuses odd sizes.");
  return lines;
}

std::vector<std::string> bake_and_write(const Experiment& asked, const Path& folder, const MapFormat& format,
                                        const ExportOptions& options) {
  const Experiment experiment = asking_for_looks(asked, kPreviewFramingsMm);
  OutputFolder output(folder, options.force, experiment.reads);
  MapCache cache;
  Job job(
      experiment,
      [&](const MaterialSpec& spec) {
        return std::vector{ChainSpec::truth(), chain_to_bake(experiment, spec), ChainSpec::baked("box")};
      },
      cache);
  for (const MapRole& role : kMapRoles) output.claim(Manifest::file_name(role.name, format, "0"));
  for (const char* name : {"material.yaml", "preview.png"}) output.claim(name);
  const TexelNeeds all = TexelNeeds::everything(job.subject.material().size);
  require_memory(job.subject.spec().least_bytes());
  ChainMaps bakery(job.subject, job.chains, all, job.seed);
  Condition& condition = job.conditions[0];
  condition.setup.storage = Storage::kFloat;
  const Material material = [&] {
    const TaskScope fitting(0.9);
    return bakery.materials(condition)[1];
  }();
  const TaskScope rest(0.1);
  const Manifest manifest(job.subject, material, format, job.chains[1].name == "fitted");
  manifest.write(options.compress, output);
  std::vector<std::string> lines = describe_export(job, manifest, format, folder);
  if (options.compress) std::ranges::move(describe_compression(material), std::back_inserter(lines));
  // What is judged is what was written.
  condition.setup.storage = options.compress       ? Storage::kBlocks
                            : format.name == "exr" ? Storage::kFloat
                                                   : Storage::kUnorm8;
  std::istringstream table(compare_with_truth(job, bakery, output));
  for (std::string line; std::getline(table, line);) lines.push_back(line);
  stop_if_cancelled();
  output.commit();
  return lines;
}

}  // namespace

Material bake_material(const Experiment& experiment) {
  Material material;
  within_budget("this bake", [&] {
    MapCache cache;
    const Job job(
        experiment, [&](const MaterialSpec& spec) { return std::vector{chain_to_bake(experiment, spec)}; }, cache);
    material = ChainMaps(job.subject, job.chains, TexelNeeds::everything(job.subject.material().size), job.seed)
                   .materials(job.conditions[0])[0];
  });
  return material;
}

std::vector<std::string> export_material(const Experiment& experiment, const Path& folder,
                                         const ExportOptions& options) {
  const MapFormat& format = find_map_format(options.format);
  if (options.compress && format.name != "dds")
    throw InputError("only DDS is block-compressed; add --as dds, or remove --compress");
  std::vector<std::string> lines;
  within_budget("this bake", [&] { lines = bake_and_write(experiment, folder, format, options); });
  return lines;
}

}  // namespace glint
