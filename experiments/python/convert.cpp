#include "experiments/python/convert.h"

#include <fmt/format.h>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

namespace glintsim {
namespace {

namespace py = pybind11;
using namespace pybind11::literals;

constexpr std::array<std::pair<const char*, Image Level::*>, 5> kMaps = {{{"normal", &Level::normal},
                                                                          {"mask", &Level::mask},
                                                                          {"roughness", &Level::roughness},
                                                                          {"metalness", &Level::metalness},
                                                                          {"colour", &Level::colour}}};

// Floats are linear values. Unsigned integers of 8 or 16 bits are codes, as a PNG holds them.
Image to_image(const py::handle& values, const std::string& map, const std::string& place) {
  const py::array given = py::array::ensure(values);
  if (!given || !std::string_view("biuf").contains(given.dtype().kind()) || given.ndim() < 2 || given.ndim() > 3 ||
      given.size() == 0)
    throw InputError(fmt::format("{}: the {} map must be numbers of shape (height, width) or (height, width, channels)",
                                 place, map));
  const char kind = given.dtype().kind();
  const bool is_coded = kind == 'u' && given.itemsize() <= 2;
  const py::array_t<float, py::array::c_style | py::array::forcecast> floats(given);
  const int channels = floats.ndim() == 3 ? static_cast<int>(floats.shape(2)) : 1;
  const bool has_z = map == "normal" && (channels == 3 || channels == 4);
  Image image = {static_cast<int>(floats.shape(1)), static_cast<int>(floats.shape(0)), has_z ? 2 : channels};
  image.values.reserve(floats.size() / channels * image.channels);
  for (const float *texel = floats.data(), *end = texel + floats.size(); texel < end; texel += channels)
    std::copy_n(texel, image.channels, std::back_inserter(image.values));
  if (!is_coded) {
    if ((kind == 'i' || kind == 'u') &&
        std::ranges::any_of(image.values, [](float value) { return std::abs(value) > 1; }))
      throw InputError(
          fmt::format("{}: the {} map is {}, whose range is unknown; give uint8, uint16, or floats from 0 to 1", place,
                      map, std::string(py::str(given.dtype()))));
    return image;
  }
  const float most = given.itemsize() == 1 ? 255 : 65535;
  for (float& value : image.values) value /= most;
  try {
    return decode_codes(image, map);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", place, error.what()));
  }
}

std::string type_name(const py::handle& value) { return py::str(py::type::of(value).attr("__name__")); }

// From a list of dicts of arrays.
std::vector<Level> to_levels(const py::handle& levels, const std::string& owner) {
  if (py::hasattr(levels, "keys") || py::isinstance<py::str>(levels) || !py::isinstance<py::iterable>(levels))
    throw InputError(fmt::format("{} gave a {}; give a list of levels, each a dict of maps", owner, type_name(levels)));
  std::vector<Level> own;
  for (const py::handle& maps : levels) {
    const std::string place = fmt::format("{}, level {}", owner, own.size());
    if (!py::hasattr(maps, "keys"))
      throw InputError(fmt::format("{} is a {}; give a dict of maps", place, type_name(maps)));
    Level& level = own.emplace_back();
    for (const py::handle& key : maps.attr("keys")()) {
      const std::string written = py::str(key);
      const std::string name = written == "color" ? "colour" : written;
      const auto* map = std::ranges::find_if(kMaps, [&](const auto& known) { return known.first == name; });
      if (map == kMaps.end())
        throw InputError(
            fmt::format("{}: unknown map '{}'; choose from normal, mask, roughness, metalness, colour", place, name));
      level.*map->second = to_image(maps[key], name, place);
    }
  }
  return own;
}

Chain to_chain(const std::string& name, py::handle function, CallRunner& runner) {
  if (function.is_none()) return {name};
  return {name, [name, function, &runner](const Level& level0) {
            std::vector<Level> levels;
            runner.ask([&] { levels = to_levels(function(to_python(Level(level0))), "the chain " + name); });
            return levels;
          }};
}

py::dict without_value(const Row& row) {
  py::dict dict = to_python(row);
  dict.attr("pop")("seed");
  dict.attr("pop")("value");
  return dict;
}

void add_estimate(py::dict& dict, const std::string& name, const std::optional<Estimate>& estimate) {
  dict[name.c_str()] = estimate ? std::optional(estimate->value) : std::nullopt;
  dict[(name + "_low").c_str()] = estimate ? estimate->low : std::nullopt;
  dict[(name + "_high").c_str()] = estimate ? estimate->high : std::nullopt;
}

}  // namespace

py::dict to_python(Level&& level) {
  py::dict maps;
  for (const auto& [name, image] : kMaps) {
    Image& own = level.*image;
    maps[name] = to_python(std::move(own));
  }
  return maps;
}

py::object to_python(Image image) {
  std::vector<py::ssize_t> shape = {image.height, image.width};
  if (image.channels > 1) shape.push_back(image.channels);
  auto* values = new std::vector<float>(std::move(image.values));
  const py::capsule owner(values, [](void* held) { delete static_cast<std::vector<float>*>(held); });
  return py::array_t<float>(shape, values->data(), owner);
}

Request to_request(const py::handle& request, CallRunner& runner) {
  Request own = {request.attr("experiment").cast<std::string>()};
  for (const py::handle& material : request.attr("materials")) {
    own.materials.emplace_back(material.attr("source").cast<std::string>()).levels =
        to_levels(material.attr("levels"), "the material");
  }
  for (const py::handle& chain : request.attr("chains"))
    own.chains.push_back(to_chain(chain.attr("name").cast<std::string>(), chain.attr("build"), runner));
  for (const auto& [key, value] : request.attr("settings").cast<py::dict>())
    own.settings.push_back({key.cast<std::string>(), value.cast<std::string>(), key.cast<std::string>()});
  return own;
}

py::dict to_python(const Row& row) {
  py::dict dict("material"_a = row.material, "region"_a = row.region, "chain"_a = row.chain, "profile"_a = row.profile,
                "level"_a = row.level, "mm_per_pixel"_a = row.mm_per_pixel, "seed"_a = row.seed);
  dict.attr("update")("metric"_a = row.metric, "value"_a = row.value);
  if (row.condition) dict["condition"] = *row.condition;
  dict.attr("update")(row.swept);
  return dict;
}

py::dict to_python(const Threshold& threshold) {
  py::dict dict("material"_a = threshold.material, "profile"_a = threshold.profile);
  if (threshold.condition) dict["condition"] = *threshold.condition;
  dict.attr("update")(threshold.swept, "luminance"_a = threshold.luminance);
  return dict;
}

py::dict to_python(const Mean& mean) {
  py::dict dict = without_value(mean.row);
  dict["seeds"] = mean.seeds;
  add_estimate(dict, "mean", mean.estimate);
  return dict;
}

py::dict to_python(const Comparison& comparison) {
  py::dict dict = without_value(comparison.row);
  dict["over"] = comparison.over;
  add_estimate(dict, "difference", comparison.difference);
  add_estimate(dict, "ratio", comparison.ratio);
  dict["within_noise"] = comparison.within_noise;
  return dict;
}

py::dict to_python(const Check& check) {
  constexpr std::array kOutcomes = {"passed", "failed", "error"};
  return py::dict("experiment"_a = check.experiment, "outcome"_a = kOutcomes[static_cast<size_t>(check.outcome)],
                  "place"_a = check.place, "cell"_a = check.cell, "message"_a = check.message);
}

}  // namespace glintsim
