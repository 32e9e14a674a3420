#include "experiments/harness/config/experiment_keys.h"
#include "experiments/harness/config/scene/readers.h"
#include "experiments/harness/config/yaml/yaml.h"

namespace glint {
namespace {

constexpr Range kAnyNumber = {-1e12, 1e12};

void read_selector(Fields& fields, Selector& selector) {
  for (const auto& [key, value] :
       {std::pair("material", &selector.material), std::pair("region", &selector.region),
        std::pair("profile", &selector.profile), std::pair("condition", &selector.condition)}) {
    if (const Node* node = fields.get(key)) *value = as_text(*node);
  }
  if (const Node* chain = fields.get("chain")) selector.chain = as_text(*chain);
  if (const Node* metric = fields.get("metric")) selector.metric = as_metric(*metric);
  const Node* level = fields.get("level");
  const Node* framing = fields.get("framing");
  if (level != nullptr && framing != nullptr) level->fail("a figure has a level or a framing; remove one");
  if (level != nullptr) selector.scale = as_level(*level);
  if (framing != nullptr) selector.scale = as_framing(*framing);
  if (const Node* seed = fields.get("seed")) selector.seed = as_seed(*seed);
  if (const Node* where = fields.get("where")) {
    if (!where->is_map()) where->fail("where must map swept keys to values");
    for (const Node& item : where->items) selector.where.emplace_back(item.key, to_label(item));
  }
}

Selector read_divisor(Node& node) {
  Selector over;
  over.metric.clear();
  if (node.is_map()) {
    Fields fields(node, "over");
    read_selector(fields, over);
    fields.finish();
  } else {
    over.chain = as_text(node);
  }
  return over;
}

// Reads over the values that `expectation` has already.
void read_bounds(Fields& fields, Expectation& expectation) {
  read_selector(fields, expectation.figures);
  if (const Node* node = fields.get("tolerance")) expectation.tolerance = as_number(*node, {0, 1e12});
  if (const Node* node = fields.get("tolerance_pct")) expectation.tolerance_pct = as_number(*node, {0, 100});
}

Expectation read_expectation(Node& node) {
  Fields fields(node, "an expectation");
  Expectation expectation;
  expectation.place = node.place();
  read_bounds(fields, expectation);
  if (Node* over = fields.get("over")) expectation.over = read_divisor(*over);
  if (const Node* least = fields.get("at_least")) expectation.at_least = as_number(*least, kAnyNumber);
  if (const Node* most = fields.get("at_most")) expectation.at_most = as_number(*most, kAnyNumber);
  if (const Node* near = fields.get("near")) {
    expectation.near = as_number(*near, kAnyNumber);
    expectation.near_text = near->text;
  }
  fields.finish();
  if (!expectation.at_least && !expectation.at_most && !expectation.near)
    node.fail("this expects nothing; add at_least, at_most or near");
  const bool has_tolerance = node.find("tolerance") != nullptr || node.find("tolerance_pct") != nullptr;
  if (expectation.near.has_value() != has_tolerance)
    node.fail("near goes with tolerance or tolerance_pct; give both or neither");
  return expectation;
}

}  // namespace

std::vector<Expectation> read_expectations(Node& list) {
  std::vector<Expectation> expectations;
  if (list.kind == Node::Kind::kEmpty) return expectations;
  for (Node* item : list.as_items()) expectations.push_back(read_expectation(*item));
  return expectations;
}

Published read_published(Node& node) {
  Fields fields(node, "published");
  fields.format_version();
  if (const Node* name = fields.get("name")) as_text(*name);
  Published published{as_text(fields.text_or("source", "another source")), {}};
  Expectation common;
  read_bounds(fields, common);
  Node& rows = fields.section("figures");
  fields.finish();
  for (Node* row : rows.as_items()) {
    Fields row_fields(*row, "a row of figures");
    Expectation figure = common;
    figure.place = row->place();
    read_bounds(row_fields, figure);
    Node* values = row_fields.get("values");
    row_fields.finish();
    if (values == nullptr)
      row->fail("this row has no values; list them from level 0, or give one with its level or framing");
    int level = 0;
    for (const Node* value : values->as_items()) {
      if (values->is_list()) figure.figures.scale = Scale{level++};
      figure.near = as_number(*value, kAnyNumber);
      figure.near_text = value->text;
      published.figures.push_back(figure);
    }
  }
  return published;
}

}  // namespace glint
