// Tells a folder's images apart by the names that Substance, Blender, Unity, Unreal, glTF and WolvenKit give them.
#include <map>
#include <regex>

#include <fmt/ranges.h>

#include "experiments/harness/config/import/import.h"
#include "experiments/harness/config/yaml/fields.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/override.h"
#include "experiments/harness/config/yaml/yaml.h"
#include "sim/formats/image_file.h"

namespace glint {
namespace {

namespace fs = std::filesystem;

struct Naming {
  std::string_view role;      // empty for a map that this model has no use for
  std::string_view settings;  // of the map
  std::string_view endings;   // of the name, as words run together
};

constexpr std::array kNamings = {
    Naming{"normal", "{}", " normal normals nrm nrml norm nor nml nm n bumpmap normaldx normaldirectx nordx nrmdx "},
    Naming{"normal", "{green: up}", " normalgl normalopengl normalogl norgl nrmgl "},
    Naming{"mask", "{}", " mask msk normalalpha normalmask na "},
    Naming{"roughness", "{}", " roughness rough rgh r "},
    Naming{"roughness", "{invert: true}", " gloss glossiness smoothness smooth "},
    Naming{"metalness", "{}", " metalness metallic metal mtl met m "},
    Naming{"colour", "{}",
           " colour color basecolor basecolour albedo albedotransparency diffuse diff col d bc basemap maintex "},
    Naming{"packed", "{packing: gltf}",
           " orm arm occlusionroughnessmetallic metallicroughness metalroughness roughnessmetallic metalrough "},
    Naming{"packed", "{packing: unity}", " maskmap metallicsmoothness metallicgloss metalsmooth metalsmoothness "},
    Naming{"packed", "{packing: labpbr}", " s "},
    Naming{"packed", "{packing: assetto}", " txmaps "},
    Naming{
        "", "{}",
        " height displacement disp ao occlusion emissive emission emissivecolor secondarymask preview specularcolor "}};

// Words that may follow the one that matters.
constexpr std::string_view kFillers = " map tex texture rgb rgba raw srgb linear png k non ";

bool lists(std::string_view words, const std::string& word) { return words.contains(' ' + word + ' '); }

// Split at marks, at digits, and where a capital follows a small letter.
std::vector<std::string> words_of(const std::string& stem) {
  static const std::regex kWord("[A-Z]+(?![a-z])|[A-Z]?[a-z]+");
  std::vector<std::string> words;
  std::transform(std::sregex_iterator(stem.begin(), stem.end(), kWord), std::sregex_iterator(),
                 std::back_inserter(words), [](const std::smatch& match) { return lower_case(match.str()); });
  return words;
}

// By the longest run of last words that is known.
const Naming* naming_of(const Path& file) {
  std::vector<std::string> words = words_of(file.stem().string());
  if (words.size() > 2 && words[words.size() - 2] == "non") words.pop_back();  // Blender's "Non-Color"
  for (; !words.empty(); words.pop_back()) {
    const Naming* found = nullptr;
    std::string ending;
    for (size_t left = words.size(); left > 0; --left) {
      ending.insert(0, words[left - 1]);
      for (const Naming& naming : kNamings) found = lists(naming.endings, ending) ? &naming : found;
    }
    if (found != nullptr || !lists(kFillers, words.back())) return found;
  }
  return nullptr;
}

Node maps_material(const Node& reference, const Path& folder, const Path& named_after) {
  Node material = reference.derived(Node::Kind::kMap);
  material.source =
      std::make_shared<const Source>(Source{.name = reference.text, .folder = folder, .has_lines = false});
  material.put("name", material.derived(Node::Kind::kText, named_after.string()));
  material.put("maps", material.derived(Node::Kind::kMap));
  return material;
}

void take(const Naming& naming, const std::string& name, Node& material) {
  Node map = parse_argument(naming.settings, material.source->name);
  map.put("file", material.derived(Node::Kind::kText, name));
  if (const Node* settings = material.find("maps")->find(naming.role)) merge_into(map, *settings);
  material.find("maps")->put(naming.role, std::move(map));
  const std::string how =
      naming.settings == "{}" ? "" : fmt::format(" ({})", naming.settings.substr(1, naming.settings.size() - 2));
  add_note(material, fmt::format("took {} for the {}{}", name,
                                 naming.role == "packed" ? "roughness and metalness" : naming.role, how));
}

// The images of a folder, in order. A run of levels is one, with {level} in its name.
std::map<std::string, Path> images_in(const Path& folder) {
  static const std::regex kLevel(R"((.*[-_. ](?:l|lod|mip|level)_?)(\d+)(\.\w+))", std::regex::icase);
  std::map<std::string, Path> images;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".")) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.') || !names_an_image(name)) continue;
    std::smatch parts;
    if (std::regex_match(name, parts, kLevel) && path_exists(folder / (parts.str(1) + '0' + parts.str(3)))) {
      images[parts.str(1) + std::string(kLevelMark) + parts.str(3)] =
          parts.str(1).substr(0, parts.str(1).find_last_of("-_. ", parts.length(1) - 2)) + parts.str(3);
    } else {
      images[name] = name;
    }
  }
  return images;
}

std::vector<Path> game_materials_in(const Path& folder) {
  std::vector<Path> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".")) {
    if (names_a_game_material(entry.path())) found.push_back(folder / entry.path().filename());
  }
  std::ranges::sort(found);
  return found;
}

std::vector<std::string_view> roles_of(const Naming& naming) {
  return naming.role == "packed" ? std::vector<std::string_view>{"roughness", "metalness"} : std::vector{naming.role};
}

// Settings with no file, such as `normal: {green: opengl}`, still want one.
bool is_given(const Node& maps, std::string_view role) {
  const auto has_value = [](const Node* map) {
    return map != nullptr && (!map->is_map() || map->find("file") != nullptr);
  };
  return has_value(maps.find(role)) || ((role == "roughness" || role == "metalness") && has_value(maps.find("packed")));
}

// Takes the images that the material does not name, for the maps that it lacks. Returns those that it did not take.
std::vector<std::string> take_by_name(const Path& folder, const Node& blamed, bool only_lists, Node& material) {
  const auto name_of = [](const Node& node) { return lower_case(Path(node.text).lexically_normal().string()); };
  std::map<std::string, bool> named;  // and whether only a channel of it is
  for_each_node(material, [&](const Node& node) { named[name_of(node)] = false; });
  const Node given = *material.find("maps");
  // A file that lends one channel to another map is still its own map.
  for (const Node& map : given.items) {
    if (map.find("channel") != nullptr && map.find("file") != nullptr) named[name_of(*map.find("file"))] = true;
  }
  const auto lacks = [&](std::string_view role) { return !is_given(given, role); };
  std::map<std::string_view, std::string> taken;
  std::vector<std::string> unused;
  for (const auto& [name, plain] : images_in(folder)) {
    const Naming* naming = naming_of(plain);
    const std::vector<std::string_view> roles =
        naming != nullptr ? roles_of(*naming) : std::vector<std::string_view>(1);
    if (std::ranges::none_of(roles, lacks)) continue;
    if (const auto use = named.find(lower_case(name)); use != named.end()) {
      if (!roles[0].empty() && !use->second)
        add_note(material, fmt::format("{} has another use, so it was not taken for the {}", name, roles[0]));
      if (roles[0].empty() || !use->second) continue;
    }
    if (roles[0].empty() || only_lists) {
      unused.push_back(name);
      continue;
    }
    for (const std::string_view role : roles) {
      if (const auto [other, is_new] = taken.emplace(role, name); !is_new && lacks(role))
        blamed.fail("{} and {} could each be the {} map; move one away, or name it under `maps` in a material.yaml",
                    other->second, name, role);
    }
    take(*naming, name, material);
  }
  if (std::ranges::none_of(kMapRoles, lacks, &MapRole::name)) unused.clear();
  return unused;
}

void note_unused(std::span<const std::string> unused, Node& material) {
  if (!unused.empty()) add_note(material, fmt::format("did not use {}", fmt::join(unused, ", ")));
}

// Whether it has a region that only a recipe can have.
bool is_recipe(const Node& material) {
  const auto has = [](const Node* map, std::string_view key) { return map != nullptr && map->find(key) != nullptr; };
  const auto has_contents = [&](const Node& region) {
    return has(&region, "flakes") || has(&region, "grain") || has(&region, "mirror_of") || has(&region, "chain");
  };
  const Node* regions = material.find("regions");
  return !has(&material, "maps") && regions != nullptr && std::ranges::any_of(regions->items, has_contents);
}

}  // namespace

Node material_from_folder(const Node& reference, const Path& folder, Inputs& inputs) {
  const std::vector<Path> game_materials = game_materials_in(folder);
  if (game_materials.size() > 1)
    reference.fail("{} and {} could each be the material; name one", game_materials[0].string(),
                   game_materials[1].string());
  if (game_materials.size() == 1) return material_from_game(game_materials[0], inputs);
  return maps_by_name(reference, folder);
}

Node maps_by_name(const Node& reference, const Path& folder) {
  Node material =
      maps_material(reference, folder, fs::absolute(folder / ".").lexically_normal().parent_path().filename());
  note_unused(take_by_name(folder, reference, false, material), material);
  if (material.find("maps")->items.empty()) {
    reference.fail(
        "this folder has no material.yaml, and no image named like a map, such as lid_normal.png; give images as "
        "--normal, --mask and so on");
  }
  return material;
}

bool holds_textures(const Path& folder) {
  return !game_materials_in(folder).empty() || std::ranges::any_of(images_in(folder), [](const auto& image) {
    const Naming* naming = naming_of(image.second);
    return naming != nullptr && !naming->role.empty();
  });
}

void complete_from_folder(Node& material, Inputs& inputs) {
  if (is_recipe(material)) return;
  const Path folder = material.source->folder;
  const bool has_maps = material.find("maps") != nullptr;
  if (!has_maps && !game_materials_in(folder).empty()) {
    Node found = material_from_folder(material, folder, inputs);
    merge_into(found, material);
    material.items = std::move(found.items);
    return;
  }
  if (!has_maps) material.put("maps", material.derived(Node::Kind::kMap));
  const Fields is_mapping(*material.find("maps"), "maps");
  // A bake states its format and lists all its maps. Other files beside it may be left from an earlier one.
  std::vector<std::string> unused =
      take_by_name(folder, material, has_maps && material.find("format") != nullptr, material);
  std::erase(unused, "preview.png");
  note_unused(unused, material);
  if (has_maps || !material.find("maps")->items.empty()) return;
  material.erase("maps");
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".")) {
    if (!entry.is_directory() || path_exists(entry.path() / "material.yaml")) continue;  // that is another material
    for (const auto& [name, plain] : images_in(entry.path()))
      unused.push_back((entry.path().filename() / name).string());
  }
  if (!unused.empty() && material.find("regions") == nullptr) {
    material.fail(
        "this names no maps and no flakes, and no image beside it is named like a map; list {} and the others under "
        "`maps`, or for a recipe add `regions: [{{flakes: {{}}}}]`",
        unused[0]);
  }
}

Node material_from_image(const Node& reference, const Path& image) {
  Node material = maps_material(reference, image.parent_path(), image.stem());
  const Naming* naming = naming_of(image);
  take(naming != nullptr && !naming->role.empty() ? *naming : kNamings[0], image.filename().string(), material);
  return material;
}

}  // namespace glint
