#include "experiments/harness/config/import/arrays.h"

#include <cmath>
#include <numeric>

#include "sim/core/error.h"
#include "sim/core/parallel.h"
#include "sim/formats/map_reader.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

using glintsim::Level;
using PublicImage = glintsim::Image;

constexpr std::array kImages = {&Level::normal, &Level::mask, &Level::roughness, &Level::metalness, &Level::colour};

// Codes that were never scaled would give a confident, wrong figure. A filter that rings a little is let through.
void check_range(const PublicImage& image, const MapRole& role, const std::string& where) {
  const auto [least, most] = std::ranges::minmax(image.values);
  constexpr float kRinging = 0.3F;
  const float floor = role.is_normal() ? -1 : 0;
  const double mean =
      std::reduce(image.values.begin(), image.values.end(), 0.0) / static_cast<double>(image.values.size());
  constexpr double kMeanRinging = 0.02;  // it swings both ways, so it hardly moves the mean
  if (most > 1 + kRinging || least < floor - kRinging || mean > 1 + kMeanRinging || mean < floor - kMeanRinging)
    throw InputError("{} holds values from {} to {}, and must hold them from {} to 1", where, least, most, floor);
  if (role.is_normal() && least >= 0 && most > least && std::abs(mean - 0.5) < 0.05)
    throw InputError("{} lies around 0.5, as codes do, and a flat normal is 0; give 2 × value − 1", where);
}

void check_shape(const PublicImage& image, const MapRole& role, Size size, const std::string& where) {
  if (image.values.empty()) throw InputError("{} is missing", where);
  const bool opaque = role.is_colour() && image.channels == 3;
  if (Size{image.width, image.height} != size || (image.channels != role.channel_count && !opaque) ||
      image.values.size() != size.area() * image.channels) {
    throw InputError("{} has the shape ({}, {}, {}), and must have ({}, {}, {}): rows, columns and channels", where,
                     image.height, image.width, image.channels, size.height, size.width, role.channel_count);
  }
}

void check_image(const PublicImage& image, const MapRole& role, Size size, const std::string& where) {
  check_shape(image, role, size, where);
  const auto bad = std::ranges::find_if(image.values, [](float value) { return !(std::abs(value) < 1e15F); });
  if (bad == image.values.end()) return check_range(image, role, where);
  const ptrdiff_t texel = (bad - image.values.begin()) / image.channels;
  throw InputError("{} holds {} at row {}, column {}; every value must be a finite number", where,
                   std::isnan(*bad) ? "NaN" : "an infinity", texel / size.width, texel % size.width);
}

const PublicImage& image_of(const Level& level, size_t role) { return level.*kImages[role]; }

// A channel that it lacks is 1.
Plane to_plane(const PublicImage& image, int channel) {
  Plane plane({0, 0, image.width, image.height}, 1);
  for (int y = 0; y < image.height && channel < image.channels; ++y) {
    for (int x = 0; x < image.width; ++x)
      plane(x, y) = image.values[plane.rect().index(x, y) * image.channels + channel];
  }
  return plane;
}

}  // namespace

void check_levels(std::span<const Level> levels, Size size, bool optional, const std::string& owner) {
  if (levels.empty() || std::ssize(levels) > size.full_levels())
    throw InputError("{} has {} levels, and its size allows from 1 to {}", owner, levels.size(), size.full_levels());
  for (size_t role = 0; role < kMapRoles.size(); ++role) {
    const PublicImage& top = image_of(levels[0], role);
    if (optional && std::ranges::all_of(levels, [&](const Level& one) { return image_of(one, role).values.empty(); }))
      continue;
    if (top.values.empty()) throw InputError("{}: the {} map of level 0 is missing", owner, kMapRoles[role].name);
    if (optional) check_size(top.width, top.height);
    for (int level = 0; level < std::ssize(levels); ++level) {
      check_image(image_of(levels[level], role), kMapRoles[role],
                  (optional ? Size{top.width, top.height} : size).at_level(level),
                  fmt::format("{}: the {} map of level {}", owner, kMapRoles[role].name, level));
    }
  }
}

Maps to_maps(std::span<const Level> levels) {
  Maps maps;
  parallel_for(kMapRoles.size(), [&](size_t role) {
    for (int c = 0; c < kMapRoles[role].channel_count; ++c) {
      MipChain& chain = maps[kMapRoles[role].first + c];
      chain.size = {levels[0].normal.width, levels[0].normal.height};
      for (const Level& level : levels) chain.levels.push_back(share(to_plane(image_of(level, role), c)));
    }
  });
  return maps;
}

std::shared_ptr<const ArrayImage> to_array_image(std::span<const Level> levels, const MapRole& role) {
  const size_t index = std::ranges::find(kMapRoles, role) - kMapRoles.begin();
  const PublicImage& top = image_of(levels[0], index);
  if (top.values.empty()) return nullptr;
  std::vector<std::vector<PlanePtr>> planes;
  for (const Level& level : levels) {
    const PublicImage& image = image_of(level, index);
    if (image.channels != top.channels)
      throw InputError("the {} map has alpha in some levels only; give it in all", role.name);
    planes.emplace_back();
    for (int c = 0; c < image.channels; ++c) planes.back().push_back(share(to_plane(image, c)));
  }
  return std::make_shared<const ArrayImage>(std::string(role.name), std::move(planes));
}

PublicImage decode_codes(const PublicImage& codes, const MapRole& role) {
  const Size size = {codes.width, codes.height};
  check_size(size.width, size.height);
  check_shape(codes, role, size, fmt::format("the {} map", role.name));
  Raster raster = {{size}, std::vector<RasterLevel>(1)};
  for (int c = 0; c < codes.channels; ++c) raster.levels[0][c] = std::make_shared<Plane>(to_plane(codes, c));
  std::vector<const Plane*> planes;
  for (const std::shared_ptr<Plane>& plane : std::span(raster.levels[0]).first(codes.channels))
    planes.push_back(plane.get());
  interpret_map({role}, raster);  // in place
  return to_image(planes, Rect::of(size));
}

PublicImage to_image(std::span<const Plane* const> planes, const Rect& rect) {
  PublicImage image = {rect.width(), rect.height(), static_cast<int>(planes.size()),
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

Level to_level(const Material& material, int level) {
  const Size size = material.size.at_level(level);
  Level images;
  parallel_for(kMapRoles.size(), [&](size_t role) {
    std::vector<PlanePtr> held;
    std::vector<const Plane*> planes;
    for (int c = 0; c < kMapRoles[role].channel_count; ++c) {
      const int channel = kMapRoles[role].first + c;
      const MipChain& chain = material.maps[channel == kMask && !material.decal.uses_mask ? kAlpha : channel];
      planes.push_back(held.emplace_back(plane_of(chain, size, Rect::of(size))).get());
    }
    images.*kImages[role] = to_image(planes, Rect::of(size));
  });
  return images;
}

}  // namespace glint
