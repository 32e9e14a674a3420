// Where a material's maps come from.
#include "experiments/harness/config/material/readers.h"

namespace glint {
namespace {

constexpr std::array kGreenDirections = {Named<bool>{"down", false}, Named<bool>{"up", true},
                                         Named<bool>{"directx", false}, Named<bool>{"opengl", true}};

// Where a tool that packs several maps in one file puts each.
struct Packed {
  int channel = -1;  // none
  bool invert = false;
  Remap remap = Remap::kNone;
};

struct Packing {
  std::string_view name;
  Packed roughness;
  Packed metalness;
};

constexpr std::array kPackings = {Packing{"gltf", {1}, {2}},
                                  Packing{"unreal", {1}, {2}},
                                  Packing{"orm", {1}, {2}},
                                  Packing{"unity", {3, true}, {0}},
                                  Packing{"labpbr", {0, true}, {1, false, Remap::kLabPbrMetal}},
                                  Packing{"assetto", {1, false, Remap::kBlinnExponent}, {}},
                                  Packing{"txmaps", {1, false, Remap::kBlinnExponent}, {}}};

std::vector<int> as_channels(const Node& node, const MapRole& role) {
  std::vector<int> channels;
  for (const char letter : lower_case(as_text(node)))
    channels.push_back(static_cast<int>(std::string_view("rgba").find(letter)));
  const bool opaque_colour = role.is_colour() && channels.size() == 3;
  if (std::ranges::contains(channels, -1) || (std::ssize(channels) != role.channel_count && !opaque_colour)) {
    node.fail("channel is {}, and must be {} of the letters r, g, b and a", node.text, role.channel_count);
  }
  return channels;
}

void read_packing(const Node& name, Fields& fields, MapFile& file) {
  const Packing& packing = as_choice(name, kPackings, "packing");
  if (file.role.is_normal() && packing.name == "labpbr") return;  // its _n is as ours are
  const Packed packed = file.role.first == kRoughness   ? packing.roughness
                        : file.role.first == kMetalness ? packing.metalness
                                                        : Packed();
  if (packed.channel < 0) name.fail("a {} map holds no {}; give that another way", packing.name, file.role.name);
  if (!file.channels.empty() || file.invert) name.fail("packing sets the channel and invert; remove those");
  file.channels = {packed.channel};
  file.invert = packed.invert;
  file.remap = packed.remap;
  const Node* exponent = fields.get("exponent");
  if (packed.remap == Remap::kBlinnExponent && exponent == nullptr)
    name.fail("txMaps scales the material's ksSpecularEXP; give that as `exponent`");
  if (exponent != nullptr) file.exponent = static_cast<float>(as_number(*exponent, {0, 1e6}));
}

MapFile read_map_file(Node& node, const MapRole& role, const Reading& reading) {
  MapFile file{role};
  Fields fields(Fields::shorthand(node, "file"), "a map");
  const Node* path = fields.get("file");
  if (const Node* channels = fields.get("channel")) file.channels = as_channels(*channels, role);
  fields.flag("flip_rows", file.flip_rows);
  if (role.is_normal()) {
    file.green_up = fields.choice("green", kGreenDirections).value;
    if (const Node* is_signed = fields.get("signed")) file.is_signed = as_flag(*is_signed);
  } else if (const Node* invert = role.is_colour() ? nullptr : fields.get("invert")) {
    file.invert = as_flag(*invert);
  }
  if (const Node* packing = fields.get("packing")) read_packing(*packing, fields, file);
  fields.finish();
  if (path == nullptr) node.fail("this map has no file; add `file:`");
  file.array = path->array;
  if (!file.array) file.files = reading.inputs.files(*path, reading.seed);
  return file;
}

// One packed file stands for the roughness and the metalness that are not given beside it. One that is set later
// replaces them.
void read_packed(Node& packed, const Reading& reading, Node& maps, MapSet& set) {
  const Node* name = Fields::shorthand(packed, "file").find("packing");
  if (name == nullptr)
    packed.fail("a packed map needs its packing, as in --packing gltf (or unreal, unity, labpbr, assetto)");
  if (packed.find("file") == nullptr)
    name->fail("a packing needs the file that is packed; give that as --packed, or `file`");
  const bool has_metalness = as_choice(*name, kPackings, "packing").metalness.channel >= 0;
  bool used = false;
  for (const MapRole& role : kMapRoles) {
    if (role.first != kRoughness && (role.first != kMetalness || !has_metalness)) continue;
    const Node* own = maps.find(role.name);
    if (own != nullptr && (own->layer > 0 || packed.find("file")->layer == 0)) continue;
    maps.erase(role.name);
    set[role] = read_map_spec(packed, role, reading);
    used = true;
  }
  if (!used) packed.fail("the packed map would not be used, as each map that it holds is given beside it; remove one");
}

}  // namespace

MapSpec read_map_spec(Node& node, const MapRole& role, const Reading& reading) {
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
    const MapFile& file = spec.file.emplace(read_map_file(node, role, reading));
    const auto probe = [&] { return node.blame([&] { return probe_map(file); }); };
    spec.info = file.array ? probe() : *reading.inputs.shared<RasterInfo>(*file.files[0], file.files, probe);
  }
  return spec;
}

MapSet read_map_set(Fields& fields, const Reading& reading) {
  for (const MapRole& role : kMapRoles) fields.get(role.name);
  Node* packed = fields.get("packed");
  fields.finish();
  MapSet set;
  if (packed != nullptr) read_packed(*packed, reading, fields.node(), set);
  for (const MapRole& role : kMapRoles) {
    if (Node* map = fields.node().find(role.name)) set[role] = read_map_spec(*map, role, reading);
  }
  return set;
}

}  // namespace glint
