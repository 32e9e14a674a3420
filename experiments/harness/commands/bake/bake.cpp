// `bake`: a whole material, as arrays or as a folder of maps with a material.yaml that reads them back.
#include <fmt/ranges.h>

#include <set>
#include <sstream>

#include "experiments/harness/commands/bake/compression_error.h"
#include "experiments/harness/commands/bake/manifest.h"
#include "experiments/harness/commands/call.h"
#include "experiments/harness/commands/card/card_table.h"
#include "experiments/harness/commands/card/focus.h"
#include "experiments/harness/commands/card/verdict.h"
#include "experiments/harness/config/import/arrays.h"
#include "experiments/harness/config/request.h"
#include "experiments/harness/picture/display.h"
#include "experiments/harness/picture/swatches.h"
#include "experiments/harness/study/idle_settings.h"
#include "experiments/harness/study/plan.h"
#include "sim/core/call.h"
#include "sim/formats/png.h"

namespace glint {
namespace {

constexpr std::array kPreviewFramingsMm = {0.125, 0.333, 0.7};

std::set<std::string_view> chains_by_region(const MaterialSpec& spec, const ChainSpec& chain) {
  std::set<std::string_view> names;
  for (size_t region = 0; region < spec.region_count(); ++region) names.insert(chain_name(spec, chain, region));
  return names;
}

// The chain is by default fitted, or the mips that maps bring. A region's own comes before it.
Cell cell_to_bake(const Configuration& asked) {
  const MaterialSpec& spec = *asked.material;
  if (asked.chains.size() > 1) throw InputError("a bake has one chain; give one");
  ChainSpec chain = asked.chains.empty() ? default_chain(spec, "fitted", "fitted") : chains_of(asked)[0];
  if (chain.kind == ChainSpec::Kind::kTruth) {
    throw InputError(
        "the truth cannot be baked: it is the mean of the light over each pixel, which no texture holds; bake --chain "
        "fitted, which comes nearest");
  }
  chain.request.regions_choose = spec.recipe() != nullptr;
  return {asked.material, std::make_shared<const ChainSpec>(std::move(chain)), asked.setups[0], nullptr};
}

Material bake_whole(const LoadedMaterial& loaded, const Cell& cell) {
  require_memory(loaded.spec().least_bytes());
  return ChainMaps(loaded, {&cell, 1}, TexelNeeds::everything(loaded.spec().size)).of(cell);
}

std::vector<std::string> describe_export(const Cell& cell, const Manifest& manifest, const MapFormat& format,
                                         const Path& folder) {
  const MaterialSpec& source = *cell.material;
  const MaterialSpec& spec = manifest.spec();
  const Size size = spec.size;
  const std::set<std::string_view> chains = chains_by_region(source, *cell.chain);
  std::vector<std::string> lines = {fmt::format(
      "Wrote {} maps of {} × {} with {} levels ({}), material.yaml and preview.png, to {}.", manifest.map_count(),
      size.width, size.height, size.full_levels(), fmt::join(chains, ", "), folder.string())};
  if (chains.size() > 1 || !chains.contains(cell.chain->name))
    lines.push_back(fmt::format("A region that has a `chain` of its own, or is `grain`, keeps that in place of {}.",
                                cell.chain->name));
  if (spec.placement != MaterialSpec::Placement::kAssumed) {
    const auto [scale, offset] = spec.window.constants();
    lines.push_back(fmt::format("UVScaleX {:.6f}, UVOffsetX {:.6f}, UVScaleY {:.6f}, UVOffsetY {:.6f}", scale[0],
                                offset[0] + 0.0, scale[1], offset[1] + 0.0));
  }
  if (source.maps() != nullptr && source.maps()->normal.file.value_or(MapFile()).green_up)
    lines.emplace_back(
        "Your normal map has green up (OpenGL). The export has green down (DirectX), and material.yaml records that.");
  if (level_count(source, *cell.chain) < size.full_levels())
    lines.emplace_back(
        "The levels that the maps lacked are averaged from their last; --chain fitted keeps their sparkle.");
  if (format.name == "dds" && (size.width % 2 == 1 || size.height % 2 == 1))
    lines.emplace_back("WolvenKit refuses odd sizes.");
  return lines;
}

// Returns the export as it reads back.
MaterialSpec write_maps(const Cell& cell, const MapFormat& format, bool compress, const Path& folder,
                        OutputFolder& output, std::vector<std::string>& lines) {
  MapCache cache;
  const LoadedMaterial loaded(cell.material, cache);
  const TaskScope fitting(0.9);
  const Material material = bake_whole(loaded, cell);
  const Manifest manifest(loaded, material, format, cell.chain->name == "fitted");
  lines = loaded.notes();
  std::ranges::move(describe_export(cell, manifest, format, folder), std::back_inserter(lines));
  if (compress) std::ranges::move(describe_compression(material), std::back_inserter(lines));
  return manifest.write(compress, cell.setup->scene.lid.mesh.get(), output);
}

// The truth, the export and `box`, under each condition.
std::vector<Cell> preview_cells(Configuration exported, const ChainSpec& chain) {
  exported.chains = {ChainSpec::truth(), chain, ChainSpec::baked("box")};
  for (const double framing : kPreviewFramingsMm) exported.scales.push_back({.mm_per_pixel = framing});
  return cells_of(exported);
}

void add_preview(std::span<const Cell> cells, ChainMaps& maps, OutputFolder& output) {
  const Swatches swatches = render_swatches(cells, maps, 384);
  std::vector<ByteImage> panels;
  std::vector<std::string> labels;
  for (const auto& [scale, pictures] : swatches.rows) {
    panels.append_range(pictures);
    for (size_t i = 0; i < pictures.size(); ++i)
      labels.push_back(fmt::format("{}{}\n{}", swatches.chains[i], i == 1 ? " (this export)" : "",
                                   scale + ", " + cells[0].setup->condition.name));
  }
  output.add("preview.png", encode_png(lay_out(panels, labels, swatches.chains.size())));
}

// Measures the files themselves, so that `measure` gives the same figures for them. Returns the verdict and the card.
std::string judge_export(const Cell& baked, const Configuration& asked, MaterialSpec written, OutputFolder& output) {
  const TaskScope judging(0.1);
  const Configuration exported = {
      std::make_shared<const MaterialSpec>(std::move(written)), asked.setups, {}, {}, false, {}, {}};
  MapCache cache;
  const LoadedMaterial loaded(exported.material, cache);
  const std::vector<Focus> glitter = find_glitter(loaded, loaded.material());
  std::vector<std::vector<Cell>> judged;
  std::vector<std::vector<Cell>> shown;
  std::vector<Cell> cells;
  for (const Focus& focus : glitter) {
    const ChainSpec chain = {.name = std::string(chain_name(*baked.material, *baked.chain, focus.region))};
    // The whole region, as `measure` takes it. Only the preview shows a part.
    std::ranges::copy(judged.emplace_back(cells_in(card_cells(exported, chain), {focus.region})),
                      std::back_inserter(cells));
    std::ranges::copy(shown.emplace_back(cells_in(preview_cells(exported, chain), focus)), std::back_inserter(cells));
  }
  ChainMaps maps(loaded, cells, TexelNeeds::everything(loaded.spec().size));
  std::vector<Card> cards;
  for (const std::vector<Cell>& of_region : judged) {
    const TaskScope part(1 / static_cast<double>(judged.size()));
    cards.push_back(measure_card(of_region, maps));
  }
  const Verdict verdict = judge_cards(cards, *baked.material);
  const size_t worst = worst_card(cards);
  const std::string& condition =
      (verdict.worst != nullptr ? verdict.worst->condition : asked.setups[0]->condition).name;
  std::erase_if(shown[worst], [&](const Cell& cell) { return cell.setup->condition.name != condition; });
  add_preview(shown[worst], maps, output);
  return to_text({"", {card_table(cards[worst])}, card_legend(cards[worst]), verdict.lines});
}

std::vector<std::string> export_request(const glintsim::Request& request, const glintsim::Folder& out,
                                        const glintsim::ExportOptions& options) {
  const MapFormat& format = find_map_format(options.format);
  if (options.compress && format.name != "dds")
    throw InputError("only DDS is block-compressed; add --as dds, or remove --compress");
  const Experiment experiment = read_card_request(request, "bake");
  Configuration asked = only_configuration(experiment, request, "bake");
  if (request.experiment.empty() && asked.setups[0]->storage != Storage::kFloat)
    throw InputError("an export is stored as its format has it; remove storage, and choose --as and --compress");
  for (auto& setup : asked.setups) {
    Setup unrounded = *setup;
    unrounded.storage = Storage::kFloat;
    setup = std::make_shared<const Setup>(std::move(unrounded));
  }
  const Cell cell = cell_to_bake(asked);
  check_idle_settings(experiment, card_cells(asked, *cell.chain));

  std::vector<std::string> lines;
  within_budget("this bake", [&] {
    OutputFolder output(out.path, out.force, experiment.reads);
    for (const MapRole& role : kMapRoles) output.claim(Manifest::file_name(role.name, format, "0"));
    for (const char* name : {"material.yaml", "preview.png"}) output.claim(name);
    MaterialSpec written = write_maps(cell, format, options.compress, out.path, output, lines);
    std::istringstream table(judge_export(cell, asked, std::move(written), output));
    for (std::string line; std::getline(table, line);) lines.push_back(line);
    stop_if_cancelled();
    output.commit();
  });
  return lines;
}

std::vector<glintsim::Level> bake_request(const glintsim::Request& request) {
  const Experiment experiment = read_request(
      request, "bake",
      {"levels", "framings", "camera", "metrics", "sweep", "expect", "published", "baseline", "plot", "conditions"});
  const Cell cell = cell_to_bake(only_configuration(experiment, request, "bake"));
  std::vector<Cell> regions(cell.material->region_count(), cell);
  for (size_t region = 0; region < regions.size(); ++region) regions[region].region = region;
  check_idle_settings(experiment, regions);
  Material material;
  within_budget("this bake", [&] {
    MapCache cache;
    material = bake_whole(LoadedMaterial(cell.material, cache), cell);
  });
  std::vector<glintsim::Level> levels(material.size.full_levels());
  for (int level = 0; level < std::ssize(levels); ++level) levels[level] = to_level(material, level);
  return levels;
}

}  // namespace
}  // namespace glint

namespace glintsim {

std::vector<Level> bake(const Request& request, const Control& control) {
  return glint::as_call(control, [&] { return glint::bake_request(request); });
}

std::vector<std::string> bake_to_folder(const Request& request, const Folder& out, const ExportOptions& options,
                                        const Control& control) {
  return glint::as_call(control, [&] { return glint::export_request(request, out, options); });
}

}  // namespace glintsim
