// What to measure, bake or draw.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace glintsim {

// Linear values, row by row from the top, with the channels of a texel together.
struct Image {
  int width = 0;
  int height = 0;
  int channels = 0;
  std::vector<float> values{};
};

// One mip level of the five maps. The normal has x and y, from −1 to 1, with y running down. The colour has red, green,
// blue, and perhaps alpha, which is the square root of the decal's coverage. The others have one channel.
struct Level {
  Image normal{};
  Image mask{};
  Image roughness{};
  Image metalness{};
  Image colour{};
};

// Any key of an experiment, a material or a profile, as --set takes it: {"regions.lid.flakes.cover", "0.2"}.
struct Setting {
  std::string key;
  std::string value;     // plain text, or YAML
  std::string origin{};  // what messages call it; by default "--set KEY"
};

// Glitter over the default lid. What is left out has its default, and settings reach every other key.
struct Recipe {
  std::string name = "recipe";
  std::optional<double> width_mm{};
  std::optional<double> cover{};
  std::optional<double> tilt_floor_deg{};
  std::optional<double> tilt_sigma_deg{};
  std::optional<double> roughness{};
  std::optional<double> metalness{};
  std::optional<std::uint64_t> seed{};
  std::string colour{};  // sRGB, as in "#e8c46a"
  std::string pigment_colour{};
};

struct Material {
  // A YAML file, a folder, an image, a .mi.json or a built-in name; or the text of a YAML mapping, in braces.
  std::string source = "{name: maps, maps: {}}";
  std::optional<Recipe> recipe{};  // in place of that
  std::vector<Level> levels{};     // its maps: level 0, and any that follow. An empty image leaves a map out

  Material() = default;
  Material(std::string path_or_name) : source(std::move(path_or_name)) {}
  Material(const char* path_or_name) : source(path_or_name) {}
  Material(Recipe flakes) : recipe(std::move(flakes)) {}
  Material(std::vector<Level> maps) : levels(std::move(maps)) {}
};

struct Chain {
  // A built-in name, `truth`, `stored` or a folder of levels; or the name that results give `build`.
  std::string name;
  // Returns every level, from level 0. It is called for each seed, perhaps from several threads at once.
  std::function<std::vector<Level>(const Level& level0)> build{};

  Chain(std::string own, std::function<std::vector<Level>(const Level&)> function = {})
      : name(std::move(own)), build(std::move(function)) {}
  Chain(const char* own) : name(own) {}
};

// An empty member leaves the experiment's own value, or the default.
struct Request {
  std::string experiment{};  // a YAML file, a study's folder, a built-in name, or a YAML mapping in braces
  std::vector<Material> materials{};
  std::vector<Chain> chains{};
  std::vector<std::string> profiles{};
  std::vector<int> levels{};
  std::vector<double> framings_mm{};  // per pixel
  std::vector<std::string> metrics{};
  std::vector<std::uint64_t> seeds{};
  std::vector<Setting> settings{};  // these are applied last
  // `standard`, one of its names, a YAML file, or a YAML mapping in braces.
  std::vector<std::string> conditions{};
};

}  // namespace glintsim
