#include "experiments/harness/config/material/material_writer.h"

#include <fmt/ranges.h>

#include "experiments/harness/config/material/readers.h"
#include "experiments/harness/config/yaml/override.h"
#include "experiments/harness/config/yaml/yaml.h"

namespace glint {
namespace {

class Writer {
 public:
  template <class Value>
  void set(std::string_view path, const Value& value) {
    set_value(root_, path, text_node(fmt::format("{}", value), "bake"));
  }
  void set_list(std::string_view path, std::initializer_list<double> values) {
    set_value(root_, path, parse_argument(fmt::format("[{}]", fmt::join(values, ", ")), "bake"));
  }
  void set_box(std::string_view path, const Box& box) {
    set_list(path, {box.low[0], box.low[1], box.high[0], box.high[1]});
  }

  void set_map(const std::string& path, const MapSpec& map) {
    const std::vector<float>& constants = map.constants;
    if (constants.size() == 1) set(path, constants[0]);
    if (constants.size() == 2) set_list(path, {constants[0], constants[1]});
    if (constants.size() == 4) set(path, colour_text({constants[0], constants[1], constants[2]}));
    if (!map.file) return;
    if (!map.file->role.is_normal()) return set(path, map.file->name());
    set(path + ".file", map.file->name());
    set(path + ".green", "down");
    if (map.file->is_signed) set(path + ".signed", *map.file->is_signed);
  }

  void add_item(std::string_view list) {
    if (root_.find(list) == nullptr) root_.put(list, root_.derived(Node::Kind::kList));
    root_.find(list)->items.push_back(root_.derived(Node::Kind::kMap));
  }
  std::string text() const { return to_yaml(root_); }

 private:
  Node root_ = parse_argument("{}", "bake");
};

void write_decal(const MaterialSpec& spec, Writer& writer) {
  const Decal& decal = spec.decal;
  const auto set = [&](std::string_view name, const auto& value) { writer.set(fmt::format("decal.{}", name), value); };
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
  set("UVRotation", spec.window.rotation_half_turns);
  if (spec.secondary_mask.given()) {
    writer.set_map("decal.SecondaryMask", spec.secondary_mask);
    set("SecondaryMaskInfluence", decal.secondary_influence);
    set("SecondaryMaskUVScale", decal.secondary_uv_scale);
  }
  if (spec.placement != MaterialSpec::Placement::kConstants) return;
  const auto [scale, offset] = spec.window.constants();
  set("UVScaleX", scale[0]);
  set("UVOffsetX", offset[0]);
  set("UVScaleY", scale[1]);
  set("UVOffsetY", offset[1]);
}

}  // namespace

MaterialSpec read_back(const std::string& yaml, const std::map<std::string, std::vector<InputFilePtr>>& files,
                       const Mesh* mesh) {
  Node material = parse_yaml(yaml, {"material.yaml"});
  for_each_node(material, [&](Node& node) {
    if (files.contains(node.text)) node.files = files.at(node.text);
  });
  Inputs inputs;
  return read_material(material, {inputs}, mesh);
}

std::string to_yaml(const MaterialSpec& spec) {
  const auto& [maps, accent] = std::get<MapsSource>(spec.source);
  const Finish pigment = spec.pigment.value_or(default_pigment());
  Writer writer;
  writer.set("format", kFormatVersion);
  writer.set("name", spec.name);
  if (!spec.notes.empty()) writer.set("notes", fmt::format("{}", fmt::join(spec.notes, "; ")));
  if (spec.scale_given) writer.set_list("texture.mm_per_uv", {spec.window.mm_per_uv[0], spec.window.mm_per_uv[1]});
  if (spec.placement == MaterialSpec::Placement::kWindow) writer.set_box("texture.window", spec.window.uv);
  writer.set("pigment.colour", colour_text(pigment.colour));
  writer.set("pigment.roughness", pigment.roughness);
  writer.set("pigment.metalness", pigment.metalness);
  for (const MapRole& role : kMapRoles) writer.set_map(fmt::format("maps.{}", role.name), maps[role]);
  if (accent) {
    writer.set_map("accent.mask", accent->mask);
    writer.set("accent.colour", colour_text(accent->colour));
    writer.set("accent.ev", accent->ev);
  }
  write_decal(spec, writer);
  for (size_t i = 0; i < spec.regions.size(); ++i) {
    writer.add_item("regions");
    const std::string path = fmt::format("regions.{}{}.", kIndexMark, i);
    writer.set(path + "name", spec.regions[i].name);
    writer.set_box(path + "rect", spec.regions[i].rect);
    writer.set_map(path + "coverage", spec.regions[i].coverage);
  }
  for (const MapRole& role : kMapRoles) writer.set_map(fmt::format("skin.{}", role.name), spec.skin[role]);
  return writer.text();
}

}  // namespace glint
