#include "experiments/harness/report/rows.h"

#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "experiments/harness/report/summary.h"
#include "sim/core/files.h"

namespace glint {
namespace {

std::optional<double> finite_number(const std::string& text) {
  const std::optional<double> number = text.starts_with('+') ? std::nullopt : parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

// The columns that only some results have.
void add_optional_columns(const Results& results, const FigureKey& key, Json& row) {
  if (!(*key.condition).empty()) row["condition"] = *key.condition;
  for (size_t axis = 0; axis < results.sweep.axes.size(); ++axis) {
    const std::string& text = results.sweep.label(key.point, axis);
    const std::optional<double> number = finite_number(text);
    row[results.sweep.axes[axis].key] = number ? Json(*number) : Json(text);
  }
}

Json key_json(const Results& results, const FigureKey& key, const Figure* seeded) {
  Json row = {{"material", *key.material}, {"region", *key.region}, {"chain", *key.chain}, {"profile", *key.profile}};
  row["level"] = key.level >= 0 ? Json(key.level) : Json();
  row["mm_per_pixel"] = key.level >= 0 ? Json() : Json(key.mm_per_pixel);
  if (seeded != nullptr) row["seed"] = seeded->seed ? Json(*seeded->seed) : Json();
  row["metric"] = *key.metric;
  add_optional_columns(results, key, row);
  return row;
}

Json estimate_json(const Estimate& estimate) {
  return {{"value", estimate.value},
          {"low", estimate.interval ? Json(estimate.interval->low) : Json()},
          {"high", estimate.interval ? Json(estimate.interval->high) : Json()}};
}

// Writes a list one item a line, without building it as a tree.
class JsonWriter {
 public:
  void member(std::string_view name, const Json& value) { start(name) += dump(value); }

  template <class Items, class ToJson>
  void list(std::string_view name, const Items& items, const ToJson& to_item) {
    start(name) += '[';
    for (const auto& item : items) text_.append(text_.back() == '[' ? "\n    " : ",\n    ").append(dump(to_item(item)));
    text_ += items.empty() ? "]" : "\n  ]";
  }

  std::string finish() && { return std::move(text_ += "\n}\n"); }

 private:
  static std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }
  std::string& start(std::string_view name) {
    return text_ += fmt::format("{}\n  \"{}\": ", text_.empty() ? '{' : ',', name);
  }

  std::string text_;
};

}  // namespace

std::string csv_field(const std::string& text) {
  const bool formula = text.find_first_of("=+-@\t\r") == 0 && !finite_number(text);
  std::string field = formula ? '\'' + text : text;
  if (field.find_first_of(",\"\r\n") == std::string::npos) return field;
  for (size_t at = field.find('"'); at != std::string::npos; at = field.find('"', at + 2)) field.insert(at, 1, '"');
  return fmt::format("\"{}\"", field);
}

std::string to_csv(const Results& results) {
  std::string text = "material,region,chain,profile,level,mm_per_pixel,seed,metric,value";
  const bool has_conditions = results.has_conditions();
  if (has_conditions) text += ",condition";
  for (const SweepAxis& swept : results.sweep.axes) text.append(1, ',').append(csv_field(swept.key));
  for (const auto& [key, seed, value, threshold] : results.figures) {
    text += fmt::format("\n{},{},{},{},{},{},{},{}", csv_field(*key.material), csv_field(*key.region),
                        csv_field(*key.chain), csv_field(*key.profile),
                        key.level >= 0 ? fmt::format("{},", key.level) : fmt::format(",{}", key.mm_per_pixel),
                        seed ? std::to_string(*seed) : "", *key.metric, value);
    if (has_conditions) text.append(1, ',').append(csv_field(*key.condition));
    for (size_t axis = 0; axis < results.sweep.axes.size(); ++axis)
      text.append(1, ',').append(csv_field(results.sweep.label(key.point, axis)));
  }
  return text += '\n';
}

Json row_identity(const Results& results, const Figure& figure) { return key_json(results, figure.key, &figure); }

std::string to_json(const Results& results, const Json* extra) {
  JsonWriter writer;
  writer.member("format", kResultsFormat);
  writer.member("glintsim", GLINTSIM_VERSION);
  writer.member("simd", fmt::format("{}", fmt::join(results.simd, " ")));
  writer.member("name", results.name);
  if (!results.verdict.empty())
    writer.list("verdict", results.verdict, [](const std::string& line) { return Json(line); });
  writer.list("notes", results.notes, [](const std::string& note) { return Json(note); });
  if (extra != nullptr) {
    for (const auto& [name, value] : extra->items()) writer.member(name, value);
  }
  writer.list("thresholds", results.thresholds(), [&](const Figure* figure) {
    Json row = {{"material", *figure->key.material}, {"profile", *figure->key.profile}};
    add_optional_columns(results, figure->key, row);
    row["luminance"] = figure->threshold;
    return row;
  });
  writer.list("rows", results.figures, [&](const Figure& figure) {
    Json row = row_identity(results, figure);
    row["value"] = figure.value;
    return row;
  });
  if (const std::vector<Series> all = gather_seeds(results); all.size() < results.figures.size()) {
    writer.list("means", all, [&](const Series& series) {
      Json row = key_json(results, series.key(), nullptr);
      row["seeds"] = series.figures.size();
      row.update(estimate_json(series.mean()));
      return row;
    });
    writer.list("comparisons", compare_chains(all), [&](const Comparison& one) {
      Json row = key_json(results, one.key, nullptr);
      row.update({{"over", *one.over},
                  {"difference", estimate_json(one.difference)},
                  {"ratio", one.ratio ? estimate_json(*one.ratio) : Json()},
                  {"within_noise", one.within_noise()}});
      return row;
    });
  }
  return std::move(writer).finish();
}

Json load_results_json(const Path& path) {
  Json document = Json::parse(read_file(path), nullptr, false);
  const auto has_value = [](const Json& row) { return row.contains("value") && row["value"].is_number(); };
  if (!document.contains("format") || !document["format"].is_number_integer() || !document["rows"].is_array() ||
      !std::all_of(document["rows"].begin(), document["rows"].end(), has_value)) {
    throw InputError("{}: it is damaged, or not glintsim's results; write it again", path.string());
  }
  if (document["format"] > kResultsFormat)
    throw InputError("{}: its format is newer than this glintsim; upgrade glintsim", path.string());
  return document;
}

}  // namespace glint
