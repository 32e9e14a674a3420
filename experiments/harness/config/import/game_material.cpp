// The game's own material, as WolvenKit saves it: a .mi.json.
#include "experiments/harness/config/import/import.h"
#include "experiments/harness/config/yaml/fields.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/override.h"
#include "experiments/harness/config/yaml/yaml.h"
#include "sim/formats/image_file.h"

namespace glint {
namespace {

constexpr std::array kNumbers = {"DiffuseAlpha",
                                 "NormalAlpha",
                                 "RoughnessMetalnessAlpha",
                                 "NormalsBlendingMode",
                                 "UseNormalAlphaTex",
                                 "AlphaMaskContrast",
                                 "RoughnessScale",
                                 "RoughnessBias",
                                 "MetalnessScale",
                                 "MetalnessBias",
                                 "UVRotation",
                                 "UVScaleX",
                                 "UVScaleY",
                                 "UVOffsetX",
                                 "UVOffsetY",
                                 "SecondaryMaskInfluence",
                                 "SecondaryMaskUVScale"};
// The first of those, whose default in the game is 0 where ours is not.
constexpr size_t kZeroByDefault = 5;

constexpr std::array kSlots = {
    Named<std::string_view>{"NormalTexture", "normal"}, Named<std::string_view>{"NormalAlphaTex", "mask"},
    Named<std::string_view>{"RoughnessTexture", "roughness"}, Named<std::string_view>{"MetalnessTexture", "metalness"},
    Named<std::string_view>{"DiffuseTexture", "colour"}};

const Node* descend(const Node* node, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) node = node != nullptr ? node->find(key) : nullptr;
  return node;
}

// Older versions of WolvenKit write the path itself, and newer ones a mapping.
Path depot_path(const Node* resource) {
  const Node* path = descend(resource, {"DepotPath"});
  if (path != nullptr && path->is_map()) path = path->find("$value");
  std::string text = path != nullptr && path->text != "0" ? path->text : "";
  std::ranges::replace(text, '\\', '/');
  return text;
}

// An exported file lies beside the material, or under its depot path in a folder above.
std::optional<Path> find_exported(const Path& folder, const Path& depot, std::initializer_list<const char*> endings) {
  std::vector<Path> names = {depot.filename()};
  Path up;
  for (size_t depth = 0; depth <= static_cast<size_t>(std::distance(depot.begin(), depot.end())) + 4;
       ++depth, up /= "..")
    names.push_back(up / depot);
  for (const Path& name : names) {
    for (const char* ending : endings) {
      Path candidate = Path(name).replace_extension(ending);
      if (path_exists(resolve_path(folder, candidate.string()))) return candidate;
    }
  }
  return std::nullopt;
}

// Its parameters by name, over those of the materials that it is based on.
Node load_parameters(const Path& path, Inputs& inputs, int depth = 0) {
  const Node file = inputs.document(path);
  const Node* chunk = descend(&file, {"Data", "RootChunk"});
  const Node* values = descend(chunk, {"values"});
  constexpr int kMostBases = 16;
  if (values == nullptr || depth > kMostBases)
    file.fail("this is not a material that WolvenKit saved, with Data.RootChunk.values; convert the .mi to JSON again");
  Node parameters = file.derived(Node::Kind::kMap);
  if (const Path base = depot_path(chunk->find("baseMaterial")); base.extension() == ".mi") {
    const std::optional<Path> found = find_exported(path.parent_path(), base, {".mi.json"});
    if (!found)
      chunk->fail("it takes the parameters that it lacks from {}; convert that to JSON too, and put it beside this",
                  base.string());
    parameters = load_parameters(resolve_path(path.parent_path(), found->string()), inputs, depth + 1);
  }
  for (const Node& entry : values->items) {
    for (const Node& item : entry.items) {
      if (item.key != "$type") parameters.put(item.key, item);
    }
  }
  return parameters;
}

// A file, or a constant for one of the engine's plain textures. Nothing if the slot is empty or its file is not found.
std::optional<Node> texture_in(const Node* slot, std::string_view role) {
  const Path depot = depot_path(slot);
  if (depot.empty()) return std::nullopt;
  if (const std::optional<Path> file =
          find_exported(slot->source->folder, depot, {".dds", ".png", ".tga", ".tif", ".tiff", ".jpg"}))
    return slot->derived(Node::Kind::kText, file->string());
  const std::string name = lower_case(depot.stem().string());
  if (name == "normal" && role == "normal") return parse_argument("[0, 0]", slot->place());
  if (name != "white" && name != "black") return std::nullopt;
  return slot->derived(Node::Kind::kText, role == "colour"  ? (name == "white" ? "#ffffff" : "#000000")
                                          : name == "white" ? "1"
                                                            : "0");
}

[[noreturn]] void refuse_missing(const Node& slot) {
  slot.fail("{} is {}; export that texture with WolvenKit, as DDS, and put it beside this file", slot.key,
            depot_path(&slot).string());
}

Node decal_of(const Node& parameters) {
  Node decal = parameters.derived(Node::Kind::kMap);
  for (size_t i = 0; i < kNumbers.size(); ++i) {
    if (const Node* value = parameters.find(kNumbers[i])) decal.put(kNumbers[i], *value);
    if (parameters.find(kNumbers[i]) == nullptr && i < kZeroByDefault)
      decal.put(kNumbers[i], decal.derived(Node::Kind::kText, "0"));
  }
  if (const Node* colour = parameters.find("DiffuseColor")) {
    std::string hex = "#";
    for (const char* part : {"Red", "Green", "Blue"})
      hex += fmt::format("{:02x}", colour->find(part) != nullptr ? as_whole(*colour->find(part), {0, 255}) : 0);
    decal.put("DiffuseColor", colour->derived(Node::Kind::kText, hex));
  }
  const Node* influence = parameters.find("SecondaryMaskInfluence");
  const Node* slot = parameters.find("SecondaryMask");
  if (influence != nullptr && as_number(*influence, {-1e6, 1e6}) != 0 && !depot_path(slot).empty()) {
    const std::optional<Node> mask = texture_in(slot, "mask");
    if (!mask) refuse_missing(*slot);
    decal.put("SecondaryMask", *mask);
  }
  return decal;
}

}  // namespace

bool names_a_game_material(const Path& path) { return lower_case(path.filename().string()).ends_with(".mi.json"); }

Node decal_from_game(const Path& path, Inputs& inputs) { return decal_of(load_parameters(path, inputs)); }

Node material_from_game(const Path& path, Inputs& inputs) {
  const Node parameters = load_parameters(path, inputs);
  Node material = parameters.derived(Node::Kind::kMap);
  Node& maps = material.put("maps", material.derived(Node::Kind::kMap));
  const Node* missing = nullptr;
  for (const auto& [name, role] : kSlots) {
    const Node* slot = parameters.find(name);
    std::optional<Node> map = texture_in(slot, role);
    if (!map && !depot_path(slot).empty()) missing = slot;
    if (!map) continue;
    add_note(material, fmt::format("took {} for the {}, as {} says", to_label(*map), role, name));
    // The game reads a slot's red channel, whatever the others hold.
    if (names_an_image(map->text) && role != "normal" && role != "colour")
      set_value(*map, "channel", map->derived(Node::Kind::kText, "r"));
    maps.put(role, *map);
  }
  if (maps.items.empty() && missing == nullptr) {
    material = maps_by_name(parameters.derived(Node::Kind::kText, path.string()),
                            path.has_parent_path() ? path.parent_path() : ".");
  } else if (missing != nullptr) {
    refuse_missing(*missing);
  }
  material.put("name", material.derived(Node::Kind::kText, path.stem().stem().string()));
  material.put("decal", decal_of(parameters));
  return material;
}

}  // namespace glint
