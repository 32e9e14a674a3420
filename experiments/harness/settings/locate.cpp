#include "experiments/harness/settings/locate.h"

#include <fmt/format.h>

#include "experiments/harness/settings/values.h"
#include "experiments/harness/settings/yaml.h"
#include "sim/formats/image_file.h"

namespace glintsim {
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

constexpr std::string_view kLevelMark = "{level}";

bool exists(const Path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

Path in_any_case(const Path& folder, const Path& name) {
  if (glintsim::exists(folder / name)) return folder / name;
  std::vector<Path> matches;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (lower_case(entry.path().filename().string()) == lower_case(name.string()))
      matches.push_back(entry.path().filename());
  }
  if (matches.size() > 1) {
    throw InputError("{} could be {} or {}; write it in the exact case", (folder / name).string(), matches[0].string(),
                     matches[1].string());
  }
  return folder / (matches.empty() ? name : matches[0]);
}

Node named(Node document, std::string name) {
  if (!document.is_map()) document.fail("this must be a mapping of keys to values, with a space after each colon");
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

const std::vector<Path>& resolve_files(Node& node) {
  const std::string& text = as_text(node);
  const size_t mark = lower_case(text).find(kLevelMark);
  const auto path_of = [&](int level) {
    const std::string name =
        mark == std::string::npos ? text : std::string(text).replace(mark, kLevelMark.size(), std::to_string(level));
    return node.blame([&] { return resolve_path(node.source->folder, name); });
  };
  node.files = {path_of(0)};
  if (!glintsim::exists(node.files[0]))
    node.fail("there is no file {}; paths start from {} folder", node.files[0].string(),
              node.source->has_lines ? "this file's" : "the current");
  constexpr int kMostLevels = 15;
  for (int level = 1; mark != std::string::npos && level < kMostLevels; ++level) {
    const Path path = path_of(level);
    if (!glintsim::exists(path)) continue;
    if (std::ssize(node.files) < level) {
      node.fail("{} is missing, but later levels are there; restore it",
                path_of(static_cast<int>(node.files.size())).string());
    }
    node.files.push_back(path);
  }
  return node.files;
}

std::vector<std::string> builtin_names(std::string_view kind) {
  std::vector<std::string> names;
  for (const Builtin& builtin : kBuiltins) {
    if (builtin.kind == kind) names.emplace_back(builtin.name);
  }
  return names;
}

Node load_document(const Node& reference, std::string_view kind, std::string_view file_in_folder) {
  if (reference.is_map()) return reference;
  const std::string& text = as_text(reference);
  const Path given = reference.blame([&] { return resolve_path(reference.source->folder, text); });
  const bool folder = glintsim::exists(given) && fs::is_directory(given);
  const Path path = folder ? in_any_case(given, file_in_folder) : given;
  const auto* builtin = std::ranges::find_if(
      kBuiltins, [&](const Builtin& one) { return one.kind == kind && fold_name(one.name) == fold_name(text); });
  const bool is_built_in = builtin != std::end(kBuiltins);
  if (kind == "materials" && (names_an_image(path) || (folder && !is_built_in && !glintsim::exists(path)))) {
    reference.fail(
        "this is not a material's YAML file, or a folder with material.yaml; give images as --normal, --mask and so "
        "on");
  }
  if (!reference.source->built_in && glintsim::exists(path) && fs::is_regular_file(path)) {
    const Path whole = fs::absolute(path).lexically_normal();
    return named(
        load_yaml(path, is_built_in),
        (lower_case(whole.filename().string()) == file_in_folder ? whole.parent_path().filename() : whole.stem())
            .string());
  }
  if (is_built_in) {
    const Source source = {.name = fmt::format("{} (built in)", builtin->name), .built_in = true};
    return named(parse_yaml(std::string(builtin->text), source), std::string(builtin->name));
  }
  reference.fail("there is no file {}, and nothing built in has that name; check the path, or choose from {}",
                 path.string(), fmt::join(builtin_names(kind), ", "));
}

}  // namespace glintsim
