#include "experiments/python/convert.h"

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

Image to_image(const py::array_t<float, py::array::c_style | py::array::forcecast>& array) {
  return {static_cast<int>(array.shape(1)),
          static_cast<int>(array.shape(0)),
          static_cast<int>(array.shape(2)),
          {array.data(), array.data() + array.size()}};
}

Chain to_chain(const std::string& name, py::handle function, CallRunner& runner) {
  if (function.is_none()) return {name};
  return {name, [function, &runner](const Level& level0) {
            std::vector<Level> levels;
            runner.ask([&] { levels = to_levels(function(to_python(Level(level0)))); });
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

std::vector<Level> to_levels(const py::handle& levels) {
  std::vector<Level> own;
  for (const py::handle& maps : levels) {
    Level& level = own.emplace_back();
    for (const auto& [name, image] : kMaps) {
      if (maps.contains(name)) level.*image = to_image(py::object(maps[name]));
    }
  }
  return own;
}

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
    own.materials.emplace_back(material.attr("source").cast<std::string>()).levels = to_levels(material.attr("levels"));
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
  dict.attr("update")(row.swept);
  return dict;
}

py::dict to_python(const Threshold& threshold) {
  py::dict dict("material"_a = threshold.material, "profile"_a = threshold.profile);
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
