// Tells a folder's images apart by the names that Substance, Blender, Unity, Unreal, glTF and WolvenKit give them.
#include <map>
#include <regex>

#include <fmt/ranges.h>

#include "experiments/harness/config/material/readers.h"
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

bool lists(std::string_view words, const std::string& word) {
  return words.find(' ' + word + ' ') != std::string::npos;
}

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
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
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

}  // namespace

Node material_from_folder(const Node& reference, const Path& folder, Inputs& inputs) {
  std::vector<Path> game_materials;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (names_a_game_material(entry.path())) game_materials.push_back(entry.path());
  }
  std::ranges::sort(game_materials);
  if (game_materials.size() > 1)
    reference.fail("{} and {} could each be the material; name one", game_materials[0].string(),
                   game_materials[1].string());
  if (game_materials.size() == 1) return material_from_game(game_materials[0], inputs);
  return maps_by_name(reference, folder);
}

Node maps_by_name(const Node& reference, const Path& folder) {
  Node material =
      maps_material(reference, folder, fs::absolute(folder / ".").lexically_normal().parent_path().filename());
  std::map<std::string_view, std::string> taken;
  std::vector<std::string> unused;
  for (const auto& [name, plain] : images_in(folder)) {
    const Naming* naming = naming_of(plain);
    if (naming == nullptr || naming->role.empty()) {
      unused.push_back(name);
      continue;
    }
    for (const std::string_view role : naming->role == "packed"
                                           ? std::vector<std::string_view>{"roughness", "metalness"}
                                           : std::vector{naming->role}) {
      if (const auto [other, is_new] = taken.emplace(role, name); !is_new)
        reference.fail("{} and {} could each be the {} map; move one away, or name the maps in a material.yaml",
                       other->second, name, role);
    }
    take(*naming, name, material);
  }
  if (taken.empty()) {
    reference.fail(
        "this folder has no material.yaml, and no image named like a map, such as lid_normal.png; give images as "
        "--normal, --mask and so on");
  }
  if (!unused.empty()) add_note(material, fmt::format("did not use {}", fmt::join(unused, ", ")));
  return material;
}

Node material_from_image(const Node& reference, const Path& image) {
  Node material = maps_material(reference, image.parent_path(), image.stem());
  const Naming* naming = naming_of(image);
  take(naming != nullptr && !naming->role.empty() ? *naming : kNamings[0], image.filename().string(), material);
  return material;
}

}  // namespace glint
