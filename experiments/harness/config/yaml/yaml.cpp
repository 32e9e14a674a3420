#include "experiments/harness/config/yaml/yaml.h"

#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "sim/core/call.h"
#include "sim/core/names.h"
#include "sim/formats/image_file.h"

namespace glint {
namespace {

constexpr size_t kMostFileBytes = size_t{4} << 20;
constexpr size_t kMostValues = 500000;
constexpr size_t kMostTextBytes = 8 * kMostFileBytes;
constexpr int kMostDepth = 32;

// Names end up in JSON and XML, which must be UTF-8.
Node require_utf8(Node node) {
  try {
    if (std::ranges::any_of(node.text, [](char byte) { return (byte & 0x80) != 0; })) nlohmann::json(node.text).dump();
  } catch (const nlohmann::json::type_error&) {
    node.fail("this text is not UTF-8; save the file as UTF-8");
  }
  return node;
}

class Converter {
 public:
  explicit Converter(Source source) : source_(std::make_shared<const Source>(std::move(source))) {}

  Node at(int line) const { return {.source = source_, .line = line}; }

  // yaml-cpp places an empty value on the line after its key, so the caller gives the line.
  Node convert(const YAML::Node& yaml, int line, int depth) {
    Node node = at(line);
    node.column = yaml.Mark().column;
    text_bytes_ += yaml.Scalar().size();
    if (++values_ > kMostValues || text_bytes_ > kMostTextBytes || depth > kMostDepth) {
      node.fail("this expands to more than {} values or {} levels; remove aliases that repeat each other", kMostValues,
                kMostDepth);
    }
    if (yaml.IsScalar()) return require_utf8(node.derived(Node::Kind::kText, yaml.Scalar()));
    if (yaml.IsSequence()) {
      node.kind = Node::Kind::kList;
      for (const YAML::Node& item : yaml)
        node.items.push_back(convert(item, item.IsNull() ? line : item.Mark().line + 1, depth + 1));
    } else if (yaml.IsMap()) {
      node.kind = Node::Kind::kMap;
      fill_map(yaml, depth, node);
    }
    return node;
  }

 private:
  void fill_map(const YAML::Node& yaml, int depth, Node& map) {
    constexpr size_t kMostKeys = 1000;
    if (yaml.size() > kMostKeys) map.fail("this has more than {} keys; is it the right file?", kMostKeys);
    std::list<Node> merged;
    std::map<std::string, int> lines;  // by folded key
    for (const auto& entry : yaml) {
      Node value = convert(entry.second, entry.first.Mark().line + 1, depth + 1);
      if (!entry.first.IsScalar()) value.fail("a key must be plain text; put text with braces in quotes");
      value.key = entry.first.Scalar();
      text_bytes_ += value.key.size();
      if (value.key == "<<") {
        for (Node* other : value.as_items()) merged.splice(merged.end(), other->items);
      } else if (const auto [first, is_new] = lines.emplace(fold_key(value.key), value.line); !is_new) {
        value.fail("'{}' is given twice, here and on line {}; remove one", value.key, first->second);
      } else {
        map.items.push_back(std::move(value));
      }
    }
    for (Node& item : merged) {
      if (lines.emplace(fold_key(item.key), item.line).second) map.items.push_back(std::move(item));
    }
  }

  std::shared_ptr<const Source> source_;
  size_t values_ = 0;
  size_t text_bytes_ = 0;
};

// In double quotes, "maps\normal.png" would hold a line break. The only escapes that a file's name wants are those
// that programs write: for a backslash, a slash, or a letter outside ASCII.
bool is_program_escape(std::string_view rest) {
  const auto is_hex = [&](size_t digits) {
    return rest.size() >= 2 + digits &&
           rest.substr(2, digits).find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
  };
  return rest.starts_with("\\\\") || rest.starts_with("\\/") || (rest.starts_with("\\u") && is_hex(4)) ||
         (rest.starts_with("\\U") && is_hex(8)) ||
         (rest.starts_with("\\x") && is_hex(2) && rest[2] >= 'A' && rest[2] <= 'F');
}

void straighten_quoted_paths(std::string& text) {
  for (size_t slash = text.find('\\'); slash != std::string::npos; slash = text.find('\\', slash + 1)) {
    const size_t open = text.find_last_of("\"\n", slash);
    const size_t close = std::min(text.size(), text.find_first_of("\"\n", slash));
    const bool is_quoted = open != std::string::npos && text[open] == '"' && text[close] == '"';
    const std::string quoted = is_quoted ? lower_case(std::string_view(text).substr(open, close - open)) : "";
    const bool is_path =
        names_an_image(quoted) ||
        std::ranges::contains(std::array{".yaml", ".yml", ".json", ".glb", ".gltf", ".obj"}, Path(quoted).extension());
    for (; slash < close; ++slash) {
      if (!is_path || text[slash] != '\\') continue;
      if (!is_program_escape(std::string_view(text).substr(slash))) text[slash] = '/';
      if (text[slash] == '\\') ++slash;
    }
  }
}

// JSON writes a letter past U+FFFF as two escapes, and yaml-cpp knows only YAML's one.
void join_surrogates(std::string& text) {
  std::string joined;
  size_t done = 0;
  for (size_t at = text.find("\\u"); at != std::string::npos && at + 12 <= text.size();
       at = text.find("\\u", std::max(done, at + 1))) {
    const unsigned high = parse_number<unsigned>(text.substr(at + 2, 4), 16).value_or(0) - 0xd800;
    const unsigned low = parse_number<unsigned>(text.substr(at + 8, 4), 16).value_or(0) - 0xdc00;
    if (high >= 0x400 || low >= 0x400 || text.compare(at + 6, 2, "\\u") != 0) continue;
    joined.append(text, done, at - done).append(fmt::format("\\U{:08x}", 0x10000 + (high << 10) + low));
    done = at + 12;
  }
  text = joined.append(text, done);
}

// Each value comes with one of these marks. yaml-cpp holds a whole flow list in memory before it hands any of it over,
// at some hundred bytes a value, so the limit must be checked first.
size_t most_values_in(std::string_view text) {
  size_t count = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const bool ends_word = at + 1 == text.size() || static_cast<unsigned char>(text[at + 1]) <= ' ';
    count += letter == ',' || letter == '[' || letter == '{' ||
                     (ends_word && (letter == '-' || letter == ':' || letter == '?'))
                 ? 1
                 : 0;
  }
  return count;
}

int line_at(std::string_view text, size_t at) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
}

// Inside braces, the comment that a bare colour starts swallows the closing one. Returns its line, or 0.
int line_of_bare_colour(std::string_view text) {
  for (size_t at = text.find(" #"); at != std::string::npos; at = text.find(" #", at + 1)) {
    const size_t end = text.find_first_not_of("0123456789abcdefABCDEF", at + 2);
    if (at > 0 && (text[at - 1] == ':' || text[at - 1] == ',') && std::min(end, text.size()) == at + 8) {
      return line_at(text, at);
    }
  }
  return 0;
}

// At a comma that is in no list, yaml-cpp finds empty documents without end, until memory runs out.
void require_an_end(const std::string& text) {
  struct Starts : YAML::EventHandler {
    int last = -1;
    void OnDocumentStart(const YAML::Mark& mark) override {
      if (std::exchange(last, mark.pos) == mark.pos)
        throw YAML::ParserException(mark, "a comma or a mark is out of place");
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
    void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
    void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  const std::string& /*value*/) override {}
    void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                         YAML::EmitterStyle::value /*style*/) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                    YAML::EmitterStyle::value /*style*/) override {}
    void OnMapEnd() override {}
  } starts;
  std::istringstream stream(text);
  for (YAML::Parser parser(stream); parser.HandleNextDocument(starts);) stop_if_cancelled();
}

void emit(const Node& node, YAML::Emitter& out) {
  if (node.is_text()) {
    out << node.text;
  } else if (node.is_list()) {
    if (std::ranges::none_of(node.items, &Node::is_map)) out << YAML::Flow;
    out << YAML::BeginSeq;
    for (const Node& item : node.items) emit(item, out);
    out << YAML::EndSeq;
  } else if (node.is_map()) {
    out << YAML::BeginMap;
    for (const Node& item : node.items) emit(item, out << YAML::Key << item.key << YAML::Value);
    out << YAML::EndMap;
  } else {
    out << YAML::Null;
  }
}

}  // namespace

Node parse_yaml(std::string text, Source source) {
  Converter converter(std::move(source));
  if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');  // yaml-cpp knows no lone CR
  straighten_quoted_paths(text);
  join_surrogates(text);
  if (most_values_in(text) > kMostValues)
    converter.at(1).fail("this holds more than {} values; is it the right file?", kMostValues);
  std::vector<YAML::Node> documents;
  try {
    require_an_end(text);
    documents = YAML::LoadAll(text);
  } catch (const YAML::Exception& error) {
    if (const int line = line_of_bare_colour(text))
      converter.at(line).fail("# starts a comment; quote the colour, as in \"#e8c46a\"");
    for (const auto& [mark, cure] : {std::pair("\u00a0", "this has a no-break space; type a plain one"),
                                     std::pair("```", "remove the ``` that came with the paste")}) {
      const size_t at = text.find(mark);
      if (at != std::string::npos) converter.at(line_at(text, at)).fail("{}", cure);
    }
    converter.at(error.mark.line + 1)
        .fail("this is not valid YAML ({}); check brackets and quotes, and indent with spaces", error.msg);
  }
  std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
  if (documents.empty()) converter.at(1).fail("there is nothing here; write at least one value");
  if (documents.size() > 1)
    converter.at(documents[1].Mark().line + 1).fail("a second document starts here; keep one in a file");
  return converter.convert(documents[0], documents[0].Mark().line + 1, 0);
}

Node load_yaml(const InputFile& file, bool hides_built_in) {
  const Path& path = file.path();
  std::string text(file.start(kMostFileBytes + 1));
  if (text.size() > kMostFileBytes)
    throw InputError("{}: it is over {} MiB; is it a YAML file?", path.string(), kMostFileBytes >> 20);
  return parse_yaml(std::move(text),
                    {.name = path.string(), .folder = path.parent_path(), .hides_built_in = hides_built_in});
}

Node text_node(std::string text, std::string origin) {
  return Converter({std::move(origin), {}, false}).at(0).derived(Node::Kind::kText, std::move(text));
}

Node parse_argument(std::string_view value, std::string origin) {
  if (!value.starts_with('[') && !value.starts_with('{') && !value.starts_with('"') && !value.starts_with('\'')) {
    return text_node(std::string(value), std::move(origin));
  }
  return parse_yaml(std::string(value), {std::move(origin), {}, false});
}

std::string to_yaml(const Node& node) {
  YAML::Emitter out;
  emit(node, out);
  return std::string(out.c_str()) + '\n';
}

std::string to_label(const Node& node) {
  if (node.is_text()) return node.text;
  YAML::Emitter out;
  emit(node, out << YAML::Flow);
  return out.c_str();
}

}  // namespace glint
