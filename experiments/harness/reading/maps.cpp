// Where a material's maps come from, and the decal that draws them.
#include "experiments/harness/reading/material_spec.h"
#include "experiments/harness/settings/locate.h"

namespace glintsim {
namespace {

constexpr std::array kGreenDirections = {Named<bool>{"down", false}, Named<bool>{"up", true}};

std::vector<int> as_channels(const Node& node, const MapRole& role) {
  std::vector<int> channels;
  for (const char letter : lower_case(as_text(node)))
    channels.push_back(static_cast<int>(std::string_view("rgba").find(letter)));
  const bool opaque_colour = role.is_colour() && channels.size() == 3;
  if (std::ranges::count(channels, -1) > 0 || (std::ssize(channels) != role.channel_count && !opaque_colour)) {
    node.fail("channel is {}, and must be {} of the letters r, g, b and a", node.text, role.channel_count);
  }
  return channels;
}

MapFile read_map_file(Node& node, const MapRole& role) {
  MapFile file{role};
  Fields fields(Fields::shorthand(node, "file"), "a map");
  Node* path = fields.get("file");
  if (const Node* channels = fields.get({"channel", "channels"})) file.channels = as_channels(*channels, role);
  fields.flag("flip_rows", file.flip_rows);
  if (role.is_normal()) {
    file.green_up = fields.choice("green", kGreenDirections).value;
    if (const Node* is_signed = fields.get("signed")) file.is_signed = as_flag(*is_signed);
  }
  fields.finish();
  if (path == nullptr) node.fail("this map has no file; add `file:`");
  file.paths = resolve_files(*path);
  return file;
}

}  // namespace

MapSpec read_map_spec(Node& node, const MapRole& role) {
  MapSpec spec;
  if (role.is_colour() && (node.kind == Node::Kind::kEmpty || (node.is_text() && node.text.starts_with('#')))) {
    const Rgb colour = as_colour(node);
    spec.constants = {colour[0], colour[1], colour[2], 1};
  } else if (role.is_normal() && node.is_list()) {
    for (const double part : as_numbers(node, 2, {-1, 1}, "a file, or [x, y]"))
      spec.constants.push_back(static_cast<float>(part));
  } else if (role.channel_count == 1 && is_number(node)) {
    spec.constants = {static_cast<float>(as_number(node, kUnitRange))};
  } else if (!is_off(node)) {
    const MapFile& file = spec.file.emplace(read_map_file(node, role));
    spec.info = node.blame([&] { return probe_map(file); });
  }
  return spec;
}

MapSpecs read_map_specs(Node& node, std::string_view what) {
  Fields fields(node, what);
  std::array<Node*, kMapRoles.size()> nodes{};
  std::ranges::transform(kMapRoles, nodes.begin(), [&](const MapRole& role) { return fields.get(role.name); });
  fields.finish();
  MapSpecs specs;
  for (size_t i = 0; i < specs.size(); ++i) {
    if (nodes[i] != nullptr) specs[i] = read_map_spec(*nodes[i], kMapRoles[i]);
  }
  return specs;
}

bool read_decal(Node& node, MaterialSpec& spec) {
  constexpr Range kAlphaRange = {0, 1000};
  constexpr Range kFactorRange = {-1000, 1000};
  Fields fields(node, "decal");
  Decal& decal = spec.decal;
  int mode = 1;
  fields.number({"normal_mode", "NormalsBlendingMode"}, mode, kUnitRange);
  decal.reorients_normal = mode == 1;
  fields.number("diffuse_alpha", decal.diffuse_alpha, kAlphaRange);
  fields.number("normal_alpha", decal.normal_alpha, kAlphaRange);
  fields.number({"surface_alpha", "RoughnessMetalnessAlpha"}, decal.surface_alpha, kAlphaRange);
  fields.number({"contrast", "AlphaMaskContrast"}, decal.contrast, {-1, 1});
  fields.number("roughness_scale", decal.roughness_scale, kFactorRange);
  fields.number("roughness_bias", decal.roughness_bias, kFactorRange);
  fields.number("metalness_scale", decal.metalness_scale, kFactorRange);
  fields.number("metalness_bias", decal.metalness_bias, kFactorRange);
  fields.colour({"tint", "DiffuseColor"}, decal.tint);
  const Node* use_mask = fields.get({"use_mask", "UseNormalAlphaTex"});
  decal.uses_mask = (!spec.maps || (*spec.maps)[1].given()) && (use_mask == nullptr || as_flag(*use_mask));

  Window& window = spec.recipe.window;
  fields.number("uv_rotation", window.rotation_half_turns, {-2, 2});
  UvConstants constants;
  bool given = false;
  for (int axis = 0; axis < 2; ++axis) {
    const Node* scale = fields.get(axis == 0 ? "uv_scale_x" : "uv_scale_y");
    const Node* offset = fields.get(axis == 0 ? "uv_offset_x" : "uv_offset_y");
    if (scale != nullptr) constants.scale[axis] = as_number(*scale, kFactorRange);
    if (scale != nullptr && std::abs(constants.scale[axis]) < 1.0 / 32)
      scale->fail("{} is too near 0; it must be at least 1/32", scale->key);
    if (offset != nullptr) constants.offset[axis] = as_number(*offset, kFactorRange);
    given = given || scale != nullptr || offset != nullptr;
  }
  fields.finish();
  if (given) window.set_constants(constants);
  return given;
}

}  // namespace glintsim
