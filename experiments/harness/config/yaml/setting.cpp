#include "experiments/harness/config/yaml/setting.h"

#include <algorithm>
#include <sstream>

#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/yaml.h"
#include "sim/core/names.h"

namespace glint {

Setting parse_setting(const std::string& key, const std::string& value, std::string origin) {
  const std::array lists = {"chains", "profiles",    "levels",        "framings",         "metrics",
                            "seeds",  "camera.rows", "camera.fovdeg", "camera.distancem", "conditions"};
  const bool is_list = std::ranges::contains(lists, fold_key(key));
  if (is_list && path_exists(value)) return {key, text_node(value, std::move(origin))};  // whatever its name holds
  if (!is_list || !value.contains(',') || value.starts_with('[') || value.starts_with('{'))
    return {key, parse_argument(value, std::move(origin))};
  if (value.find_first_of("'\"") != std::string::npos || value.contains(": "))
    return {key, parse_argument(fmt::format("[{}]", value), std::move(origin))};
  Node list = text_node({}, std::move(origin)).derived(Node::Kind::kList);
  std::istringstream items(value);
  for (std::string item; std::getline(items >> std::ws, item, ',');)
    list.items.push_back(list.derived(Node::Kind::kText, item.substr(0, item.find_last_not_of(' ') + 1)));
  return {key, std::move(list)};
}

}  // namespace glint
