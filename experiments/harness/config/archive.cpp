// An experiment with every default written out, and with its paths pointing at copies of their files.
#include <nlohmann/json.hpp>

#include "experiments/harness/config/document.h"
#include "experiments/harness/config/yaml/yaml.h"

namespace glint {
namespace {

nlohmann::ordered_json as_json(const Node& node) {
  using Json = nlohmann::ordered_json;
  Json json = node.is_text()   ? Json(node.text)
              : node.is_list() ? Json::array()
              : node.is_map()  ? Json::object()
                               : Json();
  for (const Node& item : node.items) (node.is_map() ? json[item.key] : json.emplace_back()) = as_json(item);
  return json;
}

// The copies go by their contents, so a study is the same wherever its files were.
void carry_files(Node& node, Inputs& inputs, std::span<const uint64_t> seeds, Archive& archive) {
  const bool by_seed = has_mark(node.text, kSeedMark);
  std::vector<std::vector<InputFilePtr>> by_each_seed;
  std::string hashes;
  for (size_t i = 0; i < (by_seed ? seeds.size() : 1); ++i) {
    by_each_seed.push_back(inputs.resolve(node, by_seed ? seeds[i] : 0));
    hashes += digest_of(node);
  }
  const Path first = by_each_seed[0][0]->path();
  const bool by_level = std::ranges::any_of(by_each_seed, [](const auto& levels) { return levels.size() > 1; });
  node.text = fmt::format("inputs/{}/{}{}", hash_bytes(hashes).substr(0, 12), by_seed ? "seed{seed}_" : "",
                          by_level  ? "level{level}" + first.extension().string()
                          : by_seed ? "map" + first.extension().string()
                                    : first.filename().string());
  for (size_t i = 0; i < by_each_seed.size(); ++i) {
    for (size_t level = 0; level < by_each_seed[i].size(); ++level)
      archive.files[fill_mark(fill_mark(node.text, kLevelMark, level), kSeedMark, by_seed ? seeds[i] : 0)] =
          by_each_seed[i][level];
  }
}

}  // namespace

Archive make_archive(const Document& document, std::span<const uint64_t> seeds) {
  Inputs& inputs = document.inputs;
  const Reading reading = {inputs, seeds.empty() ? std::nullopt : std::optional(seeds[0])};
  Archive archive;
  const auto carry = [&](Node& tree) {
    for_each_node(tree, [&](Node& node) {
      if (node.is_text() && inputs.was_resolved(node)) carry_files(node, inputs, seeds, archive);
    });
  };
  const auto resolved = [&](const Node& tree, KeyOwner owner, const auto& read) {
    Node copy = document.at_point(tree, owner, 0);
    read(copy);
    carry(copy);
    return copy;
  };
  Node root = document.root;
  root.put("format", root.derived(Node::Kind::kText, std::to_string(kFormatVersion)));
  Node& materials = root.put("material", root.derived(Node::Kind::kList));
  for (const Node& tree : document.materials)
    materials.items.push_back(resolved(tree, KeyOwner::kMaterial, [&](Node& own) { read_material(own, reading); }));
  Node& profiles = root.put("profiles", root.derived(Node::Kind::kList));
  for (const Node& tree : document.profiles) profiles.items.push_back(resolved(tree, KeyOwner::kProfile, read_profile));
  for (const Node& item :
       resolved(document.setup, KeyOwner::kExperiment, [&](Node& own) { read_setup(own, inputs); }).items)
    root.put(item.key, item);
  for (size_t i = 0; i < document.chain_folders.size(); ++i) {
    if (const std::optional<Node>& folder = document.chain_folders[i]) {
      Node& chain = *root.find("chains")->as_items()[i];
      const std::string key = chain.key;
      chain = *folder;
      chain.key = key;
      carry(chain);
    }
  }
  std::erase_if(root.items, [](const Node& item) { return fold_key(item.key) == "baseline"; });
  if (Node* sweep = root.find("sweep")) {
    size_t axis = 0;
    for (Node& list : sweep->items) {
      list.items.clear();
      for (const Node& written : document.swept[axis].values) {
        const std::string& label = document.sweep.axes[axis].labels[list.items.size()];
        Node& value = list.items.emplace_back(written);
        carry(value);
        if (to_label(value) == label) continue;
        Node pair = value.derived(Node::Kind::kMap);
        pair.put("label", value.derived(Node::Kind::kText, label));
        pair.put("value", value);
        value = pair;
      }
      ++axis;
    }
  }
  archive.yaml = to_yaml(root);
  archive.json = as_json(root).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return archive;
}

}  // namespace glint
