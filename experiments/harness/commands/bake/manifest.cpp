#include "experiments/harness/commands/bake/manifest.h"

#include "experiments/harness/config/material/material_writer.h"
#include "sim/core/names.h"
#include "sim/core/parallel.h"

namespace glint {
namespace {

constexpr std::array kFormats = {
    MapFormat{"exr", false, [](const StoredMap& map, int, bool) { return encode_map_exr(map); }},
    MapFormat{"dds", false, [](const StoredMap& map, int, bool compress) { return encode_map_dds(map, compress); }},
    MapFormat{"png", true, [](const StoredMap& map, int level, bool) { return encode_map_png(map, level); }},
};

}  // namespace

const MapFormat& find_map_format(std::string_view name) { return find_named(kFormats, name, "format"); }

Manifest::Manifest(const LoadedMaterial& loaded, const Material& material, const MapFormat& format, bool is_fitted)
    : spec_(loaded.spec()), format_(format) {
  spec_.notes.assign(is_fitted ? 1 : 0, std::string(kFittedNote));
  spec_.decal = material.decal;
  spec_.pigment = loaded.pigment();
  auto& [maps, accent] = spec_.source.emplace<MapsSource>(MapsSource());
  for (const MapRole& role : kMapRoles) {
    if (role.first != kMask || material.decal.uses_mask)
      maps[role] = add(role.name, role, material.maps, material.size);
    if (spec_.skin[role].file) spec_.skin[role] = add(fmt::format("skin_{}", role.name), role, material.skin, {});
  }
  if (const std::optional<Accent>& own = material.accent)
    accent = {add_one("accent", own->mask, material.size, format_), own->colour, own->ev};
  if (spec_.secondary_mask.file) spec_.secondary_mask = add_one("secondary_mask", material.secondary_mask, {}, format_);
  for (size_t i = 0; i < spec_.regions.size(); ++i) {
    const Shape uv = loaded.measured(i);
    spec_.regions[i] = {loaded.spec().regions[i].name, uv.box};
    if (!uv.image) continue;
    const MipChain& image = images_.emplace_back(MipChain{.size = uv.image->rect().size(), .levels = {uv.image}});
    spec_.regions[i].coverage = add_one(fmt::format("coverage_{}", i + 1), image, {}, kFormats[0]);
  }
  // The game takes constants, not a window.
  if (format.name == "dds" && spec_.placement == MaterialSpec::Placement::kWindow)
    spec_.placement = MaterialSpec::Placement::kConstants;
}

MaterialSpec Manifest::write(bool compress, const Mesh* mesh, OutputFolder& output) const {
  std::map<std::string, std::vector<InputFilePtr>> written;
  for (const auto& [name, map, format] : files_) written[file_name(name, *format, "{level}")];
  parallel_for(files_.size(), [&](size_t i) {
    const auto& [name, map, format] = files_[i];
    std::vector<InputFilePtr>& levels = written.at(file_name(name, *format, "{level}"));
    for (int level = 0; level < (format->file_per_level ? map.size.full_levels() : 1); ++level)
      levels.push_back(
          output.add(file_name(name, *format, std::to_string(level)), format->encode(map, level, compress)));
  });
  const std::string yaml = to_yaml(spec_);
  output.add("material.yaml", yaml);
  return read_back(yaml, written, mesh);
}

std::string Manifest::file_name(std::string_view name, const MapFormat& format, std::string_view level) {
  return format.file_per_level ? fmt::format("{}_L{}.{}", name, level, format.name)
                               : fmt::format("{}.{}", name, format.name);
}

MapSpec Manifest::add(std::string_view name, const MapRole& role, const Maps& maps, Size size) {
  return add(name, {role, std::span(maps).subspan(role.first, role.channel_count), size}, format_);
}

MapSpec Manifest::add_one(std::string_view name, const MipChain& chain, Size size, const MapFormat& format) {
  return add(name, {kMaskRole, {&chain, 1}, size}, format);
}

MapSpec Manifest::add(std::string_view name, StoredMap map, const MapFormat& format) {
  if (!map.chains[0].is_constant()) map.size = map.chains[0].size;
  files_.emplace_back(name, map, &format);
  MapFile file = {map.role, {std::make_shared<const InputFile>(file_name(name, format, "{level}"))}};
  if (map.role.is_normal() && format.name == "exr") file.is_signed = true;
  return {file, {}, {}};
}

}  // namespace glint
