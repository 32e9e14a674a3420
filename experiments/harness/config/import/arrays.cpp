// A caller's arrays, to and from planes.
#include <cmath>
#include <numeric>

#include "experiments/harness/commands/results.h"
#include "sim/core/parallel.h"
#include "sim/formats/dds_header.h"
#include "sim/texture/resample.h"

namespace glintsim {
namespace {

using glint::kMapRoles;

constexpr std::array kImages = {&Level::normal, &Level::mask, &Level::roughness, &Level::metalness, &Level::colour};

// Codes that were never scaled would give a confident, wrong figure. A filter that rings a little is let through.
void check_range(const Image& image, const glint::MapRole& role, const std::string& where) {
  const auto [least, most] = std::ranges::minmax(image.values);
  if (most > 2 || least < -2)
    throw glint::InputError("{} holds values from {} to {}, and must hold them from {} to 1", where, least, most,
                            role.is_normal() ? -1 : 0);
  const double mean =
      std::reduce(image.values.begin(), image.values.end(), 0.0) / static_cast<double>(image.values.size());
  if (role.is_normal() && least >= 0 && most > least && std::abs(mean - 0.5) < 0.05)
    throw glint::InputError("{} lies around 0.5, as codes do, and a flat normal is 0; give 2 × value − 1", where);
}

void check_image(const Image& image, const glint::MapRole& role, glint::Size size, const std::string& where) {
  if (image.values.empty()) throw glint::InputError("{} is missing", where);
  const bool opaque = role.is_colour() && image.channels == 3;
  if (glint::Size{image.width, image.height} != size || (image.channels != role.channel_count && !opaque) ||
      image.values.size() != size.area() * image.channels) {
    throw glint::InputError("{} has the shape ({}, {}, {}), and must have ({}, {}, {}): rows, columns and channels",
                            where, image.height, image.width, image.channels, size.height, size.width,
                            role.channel_count);
  }
  const auto bad = std::ranges::find_if(image.values, [](float value) { return !(std::abs(value) < 1e15F); });
  if (bad == image.values.end()) return check_range(image, role, where);
  const ptrdiff_t texel = (bad - image.values.begin()) / image.channels;
  throw glint::InputError("{} holds {} at row {}, column {}; every value must be a finite number", where,
                          std::isnan(*bad) ? "NaN" : "an infinity", texel / size.width, texel % size.width);
}

}  // namespace

const Image& image_of(const Level& level, size_t role) { return level.*kImages[role]; }

void check_levels(const std::vector<Level>& levels, glint::Size size, bool optional, const std::string& owner) {
  if (levels.empty() || std::ssize(levels) > size.full_levels())
    throw glint::InputError("{} has {} levels, and its size allows from 1 to {}", owner, levels.size(),
                            size.full_levels());
  for (size_t role = 0; role < kMapRoles.size(); ++role) {
    const Image& top = image_of(levels[0], role);
    if (optional && top.values.empty()) continue;
    if (optional) glint::check_size(top.width, top.height);
    for (int level = 0; level < std::ssize(levels); ++level) {
      check_image(image_of(levels[level], role), kMapRoles[role],
                  (optional ? glint::Size{top.width, top.height} : size).at_level(level),
                  fmt::format("{}: the {} map of level {}", owner, kMapRoles[role].name, level));
    }
  }
}

glint::Maps to_maps(const std::vector<Level>& levels) {
  glint::Maps maps;
  glint::parallel_for(kMapRoles.size(), [&](size_t role) {
    for (int c = 0; c < kMapRoles[role].channel_count; ++c) {
      glint::MipChain& chain = maps[kMapRoles[role].first + c];
      chain.size = {levels[0].normal.width, levels[0].normal.height};
      for (const Level& level : levels) {
        const Image& image = image_of(level, role);
        glint::Plane plane({0, 0, image.width, image.height}, 1);
        for (int y = 0; y < image.height && c < image.channels; ++y) {
          for (int x = 0; x < image.width; ++x)
            plane(x, y) = image.values[plane.rect().index(x, y) * image.channels + c];
        }
        chain.levels.push_back(share(std::move(plane)));
      }
    }
  });
  return maps;
}

glint::InputFilePtr to_file(const std::vector<Level>& levels, size_t role) {
  const Image& top = image_of(levels[0], role);
  glint::Bytes bytes(write_dds_header(glint::float_layout(top.channels), {top.width, top.height},
                                      static_cast<int>(levels.size()), false));
  for (const Level& level : levels) {
    const Image& image = image_of(level, role);
    if (image.channels != top.channels)
      throw glint::InputError("the {} map has alpha in some levels only; give it in all", kMapRoles[role].name);
    bytes.append(reinterpret_cast<const char*>(image.values.data()), image.values.size() * sizeof(float));
  }
  return std::make_shared<const glint::InputFile>(fmt::format("{}.dds", kMapRoles[role].name), std::move(bytes));
}

Image to_image(std::span<const glint::Plane* const> planes, const glint::Rect& rect) {
  Image image = {rect.width(), rect.height(), static_cast<int>(planes.size()),
                 std::vector<float>(rect.area() * planes.size())};
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (size_t c = 0; c < planes.size(); ++c) {
      const float* from = planes[c]->at(rect.x0, y);
      float* to = &image.values[rect.index(rect.x0, y) * planes.size() + c];
      for (int x = 0; x < rect.width(); ++x) to[x * planes.size()] = from[x];
    }
  }
  return image;
}

Level to_level(const glint::Material& material, int level) {
  const glint::Size size = material.size.at_level(level);
  Level images;
  glint::parallel_for(kMapRoles.size(), [&](size_t role) {
    std::vector<glint::PlanePtr> held;
    std::vector<const glint::Plane*> planes;
    for (int c = 0; c < kMapRoles[role].channel_count; ++c) {
      const int channel = kMapRoles[role].first + c;
      const glint::MipChain& chain =
          material.maps[channel == glint::kMask && !material.decal.uses_mask ? glint::kAlpha : channel];
      planes.push_back(held.emplace_back(plane_of(chain, size, glint::Rect::of(size))).get());
    }
    images.*kImages[role] = to_image(planes, glint::Rect::of(size));
  });
  return images;
}

}  // namespace glintsim
