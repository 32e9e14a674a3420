// Where a material's maps come from.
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

}  // namespace glintsim
