#include "experiments/harness/config/yaml/locate.h"

#include <set>

#include <fmt/ranges.h>

#include "experiments/harness/config/yaml/values.h"
#include "experiments/harness/config/yaml/yaml.h"
#include "sim/core/platform.h"

namespace glint {
namespace {

namespace fs = std::filesystem;

struct Builtin {
  std::string_view kind;
  std::string_view name;
  std::string_view text;
};

// NOLINTNEXTLINE(modernize-avoid-c-arrays): its length is the build's to know
constexpr Builtin kBuiltins[] = {
#include "builtins.inc"
};

// Adds the paths under `found` that the steps from `step` on lead to. ** stands for any depth of folders.
void add_matches(const Path& folder, const Path& found, Path::iterator step, const Path::iterator& end,
                 std::set<Path>& all) {
  const Path here = folder / found;
  if (step == end || step->empty()) {
    if (path_exists(here) && (step == end || fs::is_directory(here))) all.insert(found);
    return;
  }
  const std::string pattern = lower_case(step->string());
  if (pattern.find_first_of("*?") == std::string::npos)
    return add_matches(folder, found / *step, std::next(step), end, all);
  if (pattern == "**") add_matches(folder, found, std::next(step), end, all);
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(here.empty() ? "." : here, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.') || !matches_wildcards(pattern, lower_case(name)) ||
        (pattern == "**" && entry.is_symlink()))
      continue;
    add_matches(folder, found / name, pattern == "**" ? step : std::next(step), end, all);
  }
}

Path in_any_case(const Path& folder, const Path& name) {
  if (path_exists(folder / name)) return folder / name;
  std::vector<Path> alike;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (lower_case(entry.path().filename().string()) == lower_case(name.string()))
      alike.push_back(entry.path().filename());
  }
  if (alike.size() > 1) {
    throw InputError("{} could be {} or {}; write it in the exact case", (folder / name).string(), alike[0].string(),
                     alike[1].string());
  }
  return folder / (alike.empty() ? name : alike[0]);
}

Node named(Node document, std::string name) {
  if (!document.is_map())
    document.fail("this must be a mapping of keys to values, with a space after each colon{}",
                  document.is_list() ? "; put a list under its key, as in `conditions:` or `lamps:`" : "");
  if (document.find("name") == nullptr) document.put("name", document.derived(Node::Kind::kText, std::move(name)));
  return document;
}

}  // namespace

Path resolve_path(const Path& folder, std::string text) {
  std::ranges::replace(text, '\\', '/');
  Path path = Path(text).is_absolute() ? Path() : folder;
  for (const Path& part : Path(text)) path = part.empty() ? path : in_any_case(path, part);
  return path;
}

bool path_exists(const Path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::vector<Node> expand_glob(const Node& reference) {
  const Path& folder = reference.source->folder;
  if (reference.text.find_first_of("*?") == std::string::npos || path_exists(folder / reference.text))
    return {reference};
  std::string text = reference.text;
  std::ranges::replace(text, '\\', '/');
  const Path pattern = text;
  std::set<Path> found;
  add_matches(folder, {}, pattern.begin(), pattern.end(), found);
  std::vector<Node> references;
  for (const Path& path : found) {
    const std::string ending = lower_case(path.extension().string());
    // A bare star takes what can be a material, and passes over notes and baselines.
    if (!text.ends_with('*') || fs::is_directory(folder / path) || ending == ".yaml" || ending == ".yml" ||
        lower_case(path.string()).ends_with(".mi.json"))
      references.push_back(reference.derived(Node::Kind::kText, path.string()));
  }
  if (references.empty()) reference.fail("{} matches no material; paths start from this file's folder", reference.text);
  return references;
}

bool is_built_in(std::string_view kind, std::string_view name) {
  return std::ranges::contains(builtin_names(kind), fold_name(name), fold_name);
}

std::vector<std::string> builtin_names(std::string_view kind) {
  std::vector<std::string> names;
  for (const Builtin& builtin : kBuiltins) {
    if (builtin.kind == kind) names.emplace_back(builtin.name);
  }
  return names;
}

Node load_document(const Node& reference, std::string_view kind, Inputs& inputs, std::string_view file_in_folder) {
  if (reference.is_map()) return reference;
  const std::string& text = as_text(reference);
  const Path given = reference.blame([&] { return resolve_path(reference.source->folder, text); });
  const bool folder = path_exists(given) && fs::is_directory(given);
  const Path path = folder ? in_any_case(given, file_in_folder) : given;
  const auto* builtin = std::ranges::find_if(
      kBuiltins, [&](const Builtin& one) { return one.kind == kind && fold_name(one.name) == fold_name(text); });
  const bool has_built_in = builtin != std::end(kBuiltins);
  if (!reference.source->built_in && path_exists(path) && fs::is_regular_file(path)) {
    const Path whole = fs::absolute(path).lexically_normal();
    return named(
        inputs.document(path, has_built_in),
        (lower_case(whole.filename().string()) == file_in_folder ? whole.parent_path().filename() : whole.stem())
            .string());
  }
  if (has_built_in) {
    const Source source = {.name = fmt::format("{} (built in)", builtin->name), .built_in = true};
    return named(parse_yaml(std::string(builtin->text), source), std::string(builtin->name));
  }
  reference.fail("there is no file {}, and nothing built in has that name; check the path, or choose from {}",
                 path.string(), fmt::join(builtin_names(kind), ", "));
}

}  // namespace glint
