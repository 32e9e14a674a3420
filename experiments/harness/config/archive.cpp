// An experiment with every default written out, and with its paths pointing at copies of their files.
#include <nlohmann/json.hpp>

#include "experiments/harness/config/document.h"
#include "experiments/harness/config/yaml/fields.h"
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

// A default may hold for one swept value and not for another, as an upscale does for an upscaler. So of what `kept`
// has resolved, only what another point resolves alike stays, and the rest goes back to how it was `written`.
void keep_what_is_shared(Node& kept, const Node& other, const Node& written) {
  if (kept.same_as(other)) return;
  const bool alike = kept.kind == other.kind && kept.kind == written.kind;
  if (alike && kept.is_map()) {
    std::erase_if(kept.items, [&](Node& item) {
      const Node* theirs = other.find(item.key);
      const Node* own = written.find(item.key);
      if (own == nullptr) return theirs == nullptr || !item.same_as(*theirs);
      theirs != nullptr ? keep_what_is_shared(item, *theirs, *own) : replace(item, *own);
      return false;
    });
  } else if (alike && kept.is_list() && kept.items.size() == other.items.size() &&
             kept.items.size() == written.items.size()) {
    auto theirs = other.items.begin();
    auto own = written.items.begin();
    for (Node& item : kept.items) keep_what_is_shared(item, *theirs++, *own++);
  } else {
    replace(kept, written);
  }
}

Node resolved(const Document& document, size_t material, std::optional<uint64_t> seed) {
  // A swept rig is archived as its mapping. It is resolved as one too, so that an archive's archive is the same.
  const auto tree_at = [&](size_t point) {
    Node tree = document.at(material, point);
    if (!document.swept.empty()) document.inputs.write_out(tree);
    return tree;
  };
  const Node written = tree_at(0);
  std::optional<Node> kept;
  for (const size_t point : document.points_of_each_value()) {
    Node tree = tree_at(point);
    document.read(tree, seed);
    kept ? keep_what_is_shared(*kept, tree, written) : static_cast<void>(kept = std::move(tree));
  }
  return std::move(kept).value();
}

}  // namespace

Archive make_archive(const Document& document, std::span<const uint64_t> seeds) {
  Archive archive;
  Node root = document.root;
  root.put("format", root.derived(Node::Kind::kText, std::to_string(kFormatVersion)));
  root.erase("baseline");
  Node materials = root.derived(Node::Kind::kList);
  for (size_t material = 0; material < document.materials.size(); ++material) {
    Node point = resolved(document, material, seeds.empty() ? std::nullopt : std::optional(seeds[0]));
    materials.items.push_back(*point.find("material"));
    for (const Node& item : point.items) root.put(item.key, item);
  }
  root.put("material", std::move(materials));
  for (size_t i = 0; i < document.chain_folders.size(); ++i) {
    if (const std::optional<Node>& folder = document.chain_folders[i])
      replace(*root.find("chains")->as_items()[i], *folder);
  }
  root.erase("sweep");
  document.inputs.archive(root, seeds, archive.files);

  Node sweep = root.derived(Node::Kind::kMap);
  for (size_t axis = 0; axis < document.swept.size(); ++axis) {
    Node& list = sweep.put(document.sweep.axes[axis].key, root.derived(Node::Kind::kList));
    for (const std::string& label : document.sweep.axes[axis].labels) {
      Node& value = list.items.emplace_back(document.swept[axis].values[list.items.size()]);
      document.inputs.archive(value, seeds, archive.files);
      if (to_label(value) == label) continue;
      Node pair = value.derived(Node::Kind::kMap);
      pair.put("label", value.derived(Node::Kind::kText, label));
      pair.put("value", value);
      value = pair;
    }
  }
  if (!sweep.items.empty()) root.put("sweep", std::move(sweep));
  archive.yaml = to_yaml(root);
  archive.json = as_json(root).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return archive;
}

}  // namespace glint
