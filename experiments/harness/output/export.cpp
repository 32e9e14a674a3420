#include "experiments/harness/output/export.h"

#include <fmt/format.h>

#include "experiments/harness/output/compression_error.h"
#include "experiments/harness/output/output_folder.h"
#include "experiments/harness/running/job.h"
#include "experiments/harness/settings/override.h"
#include "experiments/harness/settings/yaml.h"
#include "sim/formats/exr.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

struct Format {
  std::string_view name;
  bool file_per_level;
  double bytes_per_texel;  // of memory, while one map is encoded
  std::string (*encode)(const StoredMap& map, int level, bool compress);
};

constexpr std::array kFormats = {
    Format{"exr", false, 12, [](const StoredMap& map, int, bool) { return encode_map_exr(map); }},
    Format{"dds", false, 16, [](const StoredMap& map, int, bool compress) { return encode_map_dds(map, compress); }},
    Format{"png", true, 12, [](const StoredMap& map, int level, bool) { return encode_map_png(map, level); }},
};

struct NamedMap {
  std::string name;
  std::string key;  // in material.yaml
  StoredMap map;

  std::string file(const Format& format, std::string_view level) const {
    return format.file_per_level ? fmt::format("{}_L{}.{}", name, level, format.name)
                                 : fmt::format("{}.{}", name, format.name);
  }
};

std::vector<NamedMap> maps_of(const Material& material) {
  std::vector<NamedMap> maps;
  const auto add = [&](std::string name, std::string key, const MapRole& role, std::span<const MipChain> chains) {
    maps.push_back(
        {std::move(name), std::move(key), {role, chains, chains[0].is_constant() ? material.size : chains[0].size}});
  };
  for (const MapRole& role : kMapRoles) {
    if (role.first == kMask && !material.decal.uses_mask) continue;
    add(std::string(role.name), fmt::format("maps.{}", role.name), role,
        std::span(material.maps).subspan(role.first, role.channel_count));
  }
  if (material.accent) add("accent", "accent.mask", kMaskRole, {&material.accent->mask, 1});
  return maps;
}

std::string box_text(const Box& box) {
  return fmt::format("[{}, {}]", fmt::join(box.low, ", "), fmt::join(box.high, ", "));
}

class Description {
 public:
  void set(std::string_view path, const std::string& yaml) { set_value(root_, path, parse_argument(yaml, "bake")); }
  void set_text(std::string_view path, const std::string& text) { set_value(root_, path, text_node(text, "bake")); }
  Node& root() { return root_; }

 private:
  Node root_ = parse_argument("{format: 1}", "bake");
};

// Under the game's names, to copy into its material.
void describe_decal(const Material& material, bool as_constants, Description& description) {
  const Decal& decal = material.decal;
  const auto set = [&](std::string_view name, const auto& value) {
    description.set(fmt::format("decal.{}", name), fmt::format("{}", value));
  };
  set("NormalsBlendingMode", decal.reorients_normal ? 1 : 0);
  set("UseNormalAlphaTex", decal.uses_mask ? 1 : 0);
  set("DiffuseAlpha", decal.diffuse_alpha);
  set("NormalAlpha", decal.normal_alpha);
  set("RoughnessMetalnessAlpha", decal.surface_alpha);
  set("AlphaMaskContrast", decal.contrast);
  set("RoughnessScale", decal.roughness_scale);
  set("RoughnessBias", decal.roughness_bias);
  set("MetalnessScale", decal.metalness_scale);
  set("MetalnessBias", decal.metalness_bias);
  set("DiffuseColor", colour_text(decal.tint));
  set("UVRotation", material.window.rotation_half_turns);
  if (!as_constants) return description.set("texture.window", box_text(material.window.uv));
  const auto [scale, offset] = material.window.constants();
  set("UVScaleX", scale[0]);
  set("UVOffsetX", offset[0]);
  set("UVScaleY", scale[1]);
  set("UVOffsetY", offset[1]);
}

void describe_regions(const Subject& subject, Description& description, OutputFolder& output) {
  if (subject.spec().regions.empty()) return;
  description.set("regions", "[]");
  for (const Region& region : subject.regions()) {
    std::list<Node>& list = description.root().find("regions")->items;

    Node& node = list.emplace_back(parse_argument("{}", "bake"));
    node.put("name", text_node(region.name, "bake"));
    node.put("rect", parse_argument(box_text(region.uv.box), "bake"));
    if (!region.uv.image) continue;
    const std::string file = fmt::format("coverage_{}.exr", list.size());
    node.put("coverage", text_node(file, "bake"));
    output.add(file, encode_exr(region.uv.image->rect().size(), std::vector<std::vector<PlanePtr>>{{region.uv.image}}));
  }
}

void write_description(const Job& job, const Material& material, std::span<const NamedMap> maps, const Format& format,
                       OutputFolder& output) {
  const Subject& subject = job.subject();
  const Finish& pigment = subject.pigment();
  Description description;
  description.set_text("name", subject.spec().name);
  description.set("texture.mm_per_uv", fmt::format("[{}]", fmt::join(material.window.mm_per_uv, ", ")));
  description.set("pigment", fmt::format("{{colour: '{}', roughness: {}, metalness: {}}}", colour_text(pigment.colour),
                                         pigment.roughness, pigment.metalness));
  for (const NamedMap& map : maps) {
    const bool is_signed = map.map.role.is_normal() && format.name == "exr";
    description.set_text(is_signed ? map.key + ".file" : map.key, map.file(format, "{level}"));
    if (is_signed) description.set(map.key + ".signed", "true");
  }
  if (material.accent) {
    description.set("accent.colour", colour_text(material.accent->colour));
    description.set("accent.ev", fmt::format("{}", material.accent->ev));
  }
  const Node& source = job.resolved_material();
  const bool had_constants = subject.spec().scale_given && source.find("texture")->find("window") == nullptr;
  describe_decal(material, format.name == "dds" || had_constants, description);
  describe_regions(subject, description, output);
  if (const Node* skin = source.find("skin"); !skin->items.empty())
    output.carry_inputs(description.root().put("skin", *skin));
  output.add("material.yaml", to_yaml(description.root()));
}

}  // namespace

std::vector<std::string> export_material(const Experiment& experiment, const Path& folder, const ExportOptions& options,
                                         const MemoryBudget& budget) {
  const Format& format = find_named(kFormats, options.format, "format");
  if (options.compress && format.name != "dds")
    throw InputError("only DDS is block-compressed; add --as dds, or remove --compress");
  OutputFolder output(folder, options.force);
  output.claim("material.yaml");
  MapCache cache;
  const Job job(experiment, 0, cache, budget);
  const Subject& subject = job.subject();
  ChainChoice choice =
      subject.choose(options.chain.empty() ? "" : as_chain(text_node(options.chain, "--chain")), "resolved");
  choice.regions_choose = !subject.spec().maps;
  const Size size = subject.material().size;
  const TexelNeeds all = TexelNeeds::everything(size);
  const double encoding_bytes =
      format.bytes_per_texel * static_cast<double>(all.texel_count() * std::min(thread_count(), kMapRoles.size()));
  budget.require(subject.bake_bytes({&choice, 1}, all, Storage::kFloat) + encoding_bytes,
                 fmt::format("baking {}", subject.spec().name));
  const Material material = std::move(subject.bake({&choice, 1}, all, Storage::kFloat).materials[0]);

  const std::vector<NamedMap> maps = maps_of(material);
  for (const NamedMap& map : maps) {
    const Path file = folder / map.file(format, "0");
    if (!options.force && job.reads(file))
      throw InputError("{} is this bake's own input; choose another --out, or add --force to replace it",
                       file.string());
  }
  parallel_for(maps.size(), [&](size_t i) {
    for (int level = 0; level < (format.file_per_level ? maps[i].map.size.full_levels() : 1); ++level) {
      output.add(maps[i].file(format, std::to_string(level)), format.encode(maps[i].map, level, options.compress));
    }
  });
  write_description(job, material, maps, format, output);
  output.commit();

  std::set<std::string_view> chains;
  for (size_t region = 0; region < subject.regions().size(); ++region)
    chains.insert(subject.chain_name(choice, region));
  const auto [scale, offset] = material.window.constants();
  std::vector<std::string> lines = {
      fmt::format("Wrote {} maps of {} × {} with {} levels ({}), and material.yaml, to {}.", maps.size(), size.width,
                  size.height, size.full_levels(), fmt::join(chains, ", "), folder.string()),
      fmt::format("UVScaleX {:.6f}, UVOffsetX {:.6f}, UVScaleY {:.6f}, UVOffsetY {:.6f}", scale[0], offset[0], scale[1],
                  offset[1])};
  if (subject.level_count(choice) < size.full_levels())
    lines.emplace_back(
        "The levels that the maps lacked are averaged from their last; --chain resolved keeps their sparkle.");
  if (format.name == "dds" && (size.width % 2 == 1 || size.height % 2 == 1))
    lines.emplace_back("WolvenKit refuses odd sizes.");
  if (options.compress) std::ranges::move(describe_compression(material), std::back_inserter(lines));
  return lines;
}

}  // namespace glintsim
