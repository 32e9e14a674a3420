// `conditions`: named ways of seeing, each of which lays its lights, view, motion or profile over the experiment's.
#include <set>

#include "experiments/harness/config/scene/readers.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/override.h"
#include "experiments/harness/config/yaml/yaml.h"

namespace glint {
namespace {

constexpr int kMostNestedFiles = 8;
constexpr size_t kMostConditions = 1000;

std::vector<Scale> read_framings(Node& listed) {
  std::vector<Scale> framings;
  for (const Node* framing : listed.as_items()) {
    if (std::ranges::contains(framings, as_framing(*framing)))
      framing->fail("framings lists {} twice; remove one", framing->text);
    framings.push_back(as_framing(*framing));
  }
  if (framings.empty()) listed.fail("framings is empty; list at least one");
  return framings;
}

class ConditionList {
 public:
  ConditionList(const Node& reference, Inputs& inputs)
      : inputs_(inputs),
        standard_(load_document(standard_conditions(), "conditions", inputs)),
        list_(reference.derived(Node::Kind::kList)) {
    add_all(reference, nullptr, 0);
  }

  Node finish() && { return std::move(list_); }

 private:
  // `framings` are those of the nearest file that has any.
  void add_all(Node references, const Node* framings, int depth) {
    if (depth > kMostNestedFiles) references.fail("this file of conditions lists itself; remove that entry");
    if (references.kind == Node::Kind::kEmpty || references.as_items().empty())
      references.fail("conditions is empty; list at least one, or write `conditions: standard`");
    for (const Node* reference : references.as_items()) {
      Node document = load(*reference);
      if (document.find("conditions") == nullptr) {
        add(std::move(document), *reference, framings);
        continue;
      }
      Fields fields(document, "a file of conditions");
      fields.format_version();
      if (const Node* name = fields.get("name")) as_text(*name);
      Node* own = fields.get("framings");
      if (own != nullptr) read_framings(*own);
      const Node& listed = *fields.get("conditions");
      fields.finish();
      add_all(listed, own != nullptr && (framings == nullptr || !own->source->built_in) ? own : framings, depth + 1);
    }
  }

  const Node* find_standard(std::string_view name) {
    for (const Node& condition : standard_.find("conditions")->items) {
      if (fold_name(condition.find("name")->text) == fold_name(name)) return &condition;
    }
    return nullptr;
  }

  Node load(const Node& reference) {
    if (reference.is_map()) return reference;
    const std::string& text = as_text(reference);
    std::vector<std::string> names = builtin_names("conditions");
    if (const Node* standard = find_standard(text)) return *standard;
    for (const Node& condition : standard_.find("conditions")->items) names.push_back(condition.find("name")->text);
    const Path path = reference.blame([&] { return resolve_path(reference.source->folder, text); });
    if (!is_built_in("conditions", text) && !(path_exists(path) && std::filesystem::is_regular_file(path)))
      reference.fail("{}, or give a YAML file of your own", unknown_name_message("condition", text, names));
    return load_document(reference, "conditions", inputs_);
  }

  void add(Node condition, const Node& reference, const Node* framings) {
    const Node* name = condition.find("name");
    if (name == nullptr || fold_name(as_text(*name)).empty())
      condition.fail("this condition has no name; list each as in `- {{name: dusk, view: 20}}`");
    if (!names_.insert(fold_name(name->text)).second)
      reference.fail("two conditions are named {}; remove one, or give each its own `name`", name->text);
    if (names_.size() > kMostConditions) reference.fail("there may be at most {} conditions", kMostConditions);
    // A standard name must not stand for the default lights.
    if (const Node* standard = find_standard(name->text); standard != nullptr && condition.find("lights") == nullptr) {
      for (const std::string_view key : {"lights", "view", "motion", "profile"}) {
        if (standard->find(key) != nullptr && condition.find(key) == nullptr) condition.put(key, *standard->find(key));
      }
    }
    if (condition.find("framings") == nullptr)
      condition.put("framings", framings != nullptr ? *framings : *standard_.find("framings"));
    if (Node* profile = condition.find("profile")) {
      replace(*profile, load_profile_changes(*profile, inputs_));
      profile->erase("name");
    }
    list_.items.push_back(std::move(condition));
  }

  Inputs& inputs_;
  Node standard_;
  Node list_;
  std::set<std::string> names_;
};

}  // namespace

Node standard_conditions() {
  return parse_yaml("standard", {.name = "the card", .has_lines = false, .built_in = true});
}

Node load_conditions(const Node& reference, Inputs& inputs) { return ConditionList(reference, inputs).finish(); }

Setup read_condition(Node& node, Setup setup, const Node& profile, Inputs& inputs) {
  Fields fields(node, "a condition");
  fields.format_version();
  Condition& condition = setup.condition;
  condition.name = as_text(*fields.get("name"));
  if (const Node* description = fields.get("description")) condition.description = as_text(*description);
  condition.framings = read_framings(*fields.get("framings"));
  const Node* view = fields.get("view");
  Node* lights = fields.get("lights");
  read_seeing(view, lights, fields.get("motion"), inputs, setup);
  if (const Node* changes = fields.get("profile")) {
    Node changed = changes->find("base") != nullptr ? *changes : profile;
    merge_into(changed, *changes);
    setup.experiments_profile = std::exchange(setup.profile, read_profile(changed));
    setup.profile.name = setup.experiments_profile->name;
  }
  fields.finish();
  return setup;
}

}  // namespace glint
