// From what names a material to its tree.
#include "experiments/harness/config/import/import.h"
#include "experiments/harness/config/material/readers.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/override.h"
#include "sim/formats/image_file.h"

namespace glint {
namespace {

Node folder_material(const Node& reference, const Path& folder, Inputs& inputs) {
  Node material = material_from_folder(reference, folder, inputs);
  if (is_built_in("materials", reference.text))
    add_note(material, "this is the folder, not the built-in of the same name");
  return material;
}

Node load_unseeded(const Node& reference, Inputs& inputs) {
  if (!reference.is_map() && !reference.source->built_in) {
    const std::string& name = as_text(reference);
    const Path path = reference.blame([&] { return resolve_path(reference.source->folder, name); });
    if (path_exists(path) && names_a_game_material(path)) return material_from_game(path, inputs);
    if (path_exists(path) && names_an_image(path)) return material_from_image(reference, path);
    if (path_exists(path) && std::filesystem::is_directory(path) && !path_exists(resolve_path(path, "material.yaml")) &&
        (!is_built_in("materials", reference.text) || holds_textures(path)))
      return folder_material(reference, path, inputs);
  }
  Node material = load_document(reference, "materials", inputs, "material.yaml");
  if (!reference.is_map() && lower_case(Path(material.source->name).filename().string()) == "material.yaml")
    complete_from_folder(material, inputs);
  return material;
}

// The folders must describe one material, and each seed then reads its own maps.
Node load_seeded(const Node& reference, Inputs& inputs, std::span<const uint64_t> seeds) {
  if (seeds.empty()) reference.fail("this path holds {}, so the experiment needs `seeds`", kSeedMark);
  const auto load = [&](uint64_t seed) {
    const Node folder = reference.derived(Node::Kind::kText, fill_mark(reference.text, kSeedMark, seed));
    if (!std::filesystem::is_directory(resolve_path(folder.source->folder, folder.text)))
      reference.fail("there is no folder {}; {} stands in the name of a folder or of a map", folder.text, kSeedMark);
    Node material = load_unseeded(folder, inputs);
    material.put("name", reference);
    material.erase("notes");
    return material;
  };
  Node material = load(seeds[0]);
  for (const uint64_t seed : seeds.subspan(1)) {
    if (!load(seed).same_as(material))
      reference.fail(
          "the folders of seeds {} and {} differ in their settings or their files' names; make them agree, or list "
          "them as separate materials",
          seeds[0], seed);
  }
  if (Node* maps = material.find("maps")) {
    for_each_node(*maps, [&](Node& node) {
      if (!node.is_text() || !names_an_image(node.text)) return;
      node.text = (Path(reference.text) / node.text).string();
      node.source = reference.source;
    });
  }
  return material;
}

}  // namespace

Node load_material(const Node& reference, Inputs& inputs, std::span<const uint64_t> seeds) {
  Node material =
      has_mark(reference.text, kSeedMark) ? load_seeded(reference, inputs, seeds) : load_unseeded(reference, inputs);
  if (material.find("material") != nullptr) material.fail("this is an experiment, not a material; use `glintsim run`");
  migrate_material(material);
  add_default_regions(material);
  return material;
}

void add_default_regions(Node& material) {
  if (material.find("maps") == nullptr && material.find("regions") == nullptr) {
    Node lid = material.derived(Node::Kind::kMap);
    lid.put("flakes", material.derived(Node::Kind::kMap));
    material.put("regions", material.derived(Node::Kind::kList)).items.push_back(lid);
  }
  Node* regions = material.find("regions");
  if (regions == nullptr || !regions->is_list()) return;
  size_t number = 0;
  for (Node& region : regions->items) {
    const std::string name = ++number == 1 && regions->items.size() == 1 ? "lid" : fmt::format("region {}", number);
    if (region.is_map() && region.find("name") == nullptr) region.put("name", region.derived(Node::Kind::kText, name));
  }
}

}  // namespace glint
