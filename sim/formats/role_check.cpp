#include "sim/formats/role_check.h"

#include <cmath>

#include "sim/core/names.h"
#include "sim/texture/median.h"

namespace glint {
namespace {

using Texel = std::array<float, 4>;

// More than JPEG or block compression moves a code.
constexpr float kNoise = 0.1F;

class Sample {
 public:
  explicit Sample(const Raster& raster) {
    constexpr size_t kMostTexels = 30000;
    const size_t area = raster.sample.size() * (*std::ranges::max_element(raster.sample[0]))->rect().area();
    const size_t step = (area / kMostTexels) | 1;  // odd, so that it keeps to no column
    for (const RasterLevel& band : raster.sample) {
      const Rect rect = (*std::ranges::max_element(band))->rect();
      for (size_t i = 0; i < rect.area(); i += step) {
        Texel& texel = texels_.emplace_back();
        for (int c = 0; c < 4; ++c) {
          texel[c] = band[c] ? (*band[c])(static_cast<int>(i % rect.width()), static_cast<int>(i / rect.width()))
                             : static_cast<float>(c == kAlphaChannel);
        }
      }
    }
  }

  template <class Predicate>
  double share(const Predicate& holds) const {
    return share_of(static_cast<double>(std::ranges::count_if(texels_, holds)), static_cast<double>(texels_.size()));
  }
  // More often than stray texels would explain.
  template <class Predicate>
  bool some(const Predicate& holds) const {
    return share(holds) > 0.002;
  }
  float middle(int channel) const {
    Buffer<float> values;
    for (const Texel& texel : texels_) values.push_back(texel[channel]);
    return median(std::move(values));
  }
  bool varies(int channel) const {
    return some([&, usual = middle(channel)](const Texel& texel) { return std::abs(texel[channel] - usual) > kNoise; });
  }
  bool is_grey() const {
    return !some([](const Texel& t) { return std::max({t[0], t[1], t[2]}) - std::min({t[0], t[1], t[2]}) > kNoise; });
  }
  template <class Predicate>
  void drop(const Predicate& holds) {
    std::erase_if(texels_, holds);
  }
  bool empty() const { return texels_.empty(); }

 private:
  Buffer<Texel> texels_;
};

void check_single_channel(const MapFile& file, const Sample& sample) {
  const std::string_view role = file.role.name;
  const bool is_roughness = file.role.first == kRoughness;
  if (!file.channels.empty()) return;
  const bool red_alone = !sample.some([](const Texel& t) { return std::max(t[1], t[2]) > kNoise; });
  if (!sample.is_grey() && (!red_alone || (is_roughness && sample.varies(kAlphaChannel)))) {
    throw InputError(
        "{}: its channels differ, so it holds several maps, and the {} could be any; name one, as in --set "
        "maps.{}.channel={}{}",
        file.name(), role, role, is_roughness ? 'g' : 'b',
        file.role.first == kMask
            ? ""
            : fmt::format(", or the packing, as in --set maps.{}.packing=gltf (or unreal, unity, labpbr, assetto)",
                          role));
  }
  if (file.role.first == kMask && !sample.varies(0) && sample.varies(kAlphaChannel) &&
      sample.middle(0) + sample.middle(1) > 0)
    throw InputError("{}: only its alpha varies; if that is the mask, add --set maps.mask.channel=a", file.name());
}

void check_name(const MapFile& file) {
  const std::string name = lower_case(file.files[0]->path().stem().string());
  const auto has = [&](const char* word) { return name.contains(word); };
  if (file.role.first == kRoughness && !file.invert && file.remap == Remap::kNone && !has("rough") &&
      (has("gloss") || has("smooth"))) {
    throw InputError(
        "{}: by its name it holds gloss, which is 1 − roughness; add --set maps.roughness.invert=true, or invert=false "
        "if it is roughness",
        file.name());
  }
}

void check_normal(const MapFile& file, const RasterInfo& info, Sample sample) {
  const auto refuse = [&](bool found, std::string_view cause) {
    if (found) throw InputError("{}: {}", file.name(), cause);
  };
  const int x = file.channels.empty() ? info.normal_channels[0] : file.channels[0];
  const int y = file.channels.empty() ? info.normal_channels[1] : file.channels[1];
  const auto centred = [&](int channel) { return std::abs(sample.middle(channel) - 0.5F) < 0.15F; };
  if (x == 0 && y == 1) {
    refuse(file.channels.empty() && centred(kAlphaChannel) && centred(1) && sample.varies(kAlphaChannel) &&
               (!centred(0) || sample.is_grey()),
           "it has x in its alpha, as Unity's normal maps do; add --set maps.normal.channel=ag");
    refuse(sample.is_grey() && (sample.varies(0) || !centred(0)),
           "it is grey, and a normal map needs two channels; is it a height map or a mask?");
  }
  // Black or clear texels lie outside the painted islands.
  sample.drop(
      [&](const Texel& t) { return std::max(t[x], t[y]) < 0.02F || (x != kAlphaChannel && t[kAlphaChannel] == 0); });
  if (sample.empty()) return;
  const bool has_z =
      x == 0 && y == 1 && sample.some([](const Texel& t) { return t[2] > kNoise; }) && sample.share([](const Texel& t) {
        return std::abs(std::hypot(2 * t[0] - 1, 2 * t[1] - 1, 2 * t[2] - 1) - 1) < 0.05F;
      }) > 0.8;
  const float usual_x = sample.middle(x);
  const float usual_y = sample.middle(y);
  const float lean = std::hypot(2 * usual_x - 1, 2 * usual_y - 1);
  refuse(has_z && (sample.share([](const Texel& t) { return t[2] < 0.5F - kNoise; }) > 0.02 || lean > 0.9F),
         "many of its normals point into the surface or along it, so it is in object space; bake it in tangent space");
  for (const float flat : {linear_to_srgb(0.5F), srgb_to_linear(0.5F)}) {
    refuse(
        !has_z && std::abs(usual_x - flat) < 0.07F && std::abs(usual_y - flat) < 0.07F,
        "its flat texels are not mid-grey in red and green, so it has been through an sRGB (gamma) conversion; export "
        "it again as linear, or non-colour, data");
  }
  refuse(!has_z && (lean > 0.95F || (lean > 0.3F && x == 0 && sample.varies(2))),
         "its red and green are not the x and y of unit vectors; is it a normal map?");
}

}  // namespace

void check_role(const MapFile& file, const Raster& raster) {
  if (file.role.is_colour()) return;
  check_name(file);
  if (!raster.sample[0][0]) return;  // alpha alone
  const Sample sample(raster);
  if (!file.role.is_normal()) return check_single_channel(file, sample);
  // Signed floats are not codes, and no painting tool mangles them.
  const bool is_signed = file.is_signed.value_or(
      raster.info.is_signed ||
      (raster.info.is_float && sample.share([](const Texel& t) { return std::min(t[0], t[1]) <= 0; }) > 0));
  if (!is_signed) check_normal(file, raster.info, sample);
}

bool fits_only_when_flipped(const Material& material) {
  const auto is_whole = [&](Channel channel) {
    return !material.maps[channel].is_constant() && material.maps[channel].size == material.size;
  };
  if (!is_whole(kMask) || !is_whole(kNormalX)) return false;
  const Plane& mask = *material.maps[kMask].levels[0];
  const Plane& normal_x = *material.maps[kNormalX].levels[0];
  const Plane& normal_y = *material.maps[kNormalY].levels[0];
  const auto [width, height] = material.size;
  // Inside a flake, a texel tilts, and as its neighbour does.
  std::array<size_t, 2> misfits{};
  size_t inside = 0;
  for (int y = 0; y < height; y += 1 + height / 128) {
    for (int x = 0; x + 1 < width; ++x) {
      if (std::min(mask(x, y), mask(x + 1, y)) < 0.9F) continue;
      ++inside;
      for (int flip = 0; flip < 2; ++flip) {
        const int row = flip == 1 ? height - 1 - y : y;
        const float step =
            std::abs(normal_x(x, row) - normal_x(x + 1, row)) + std::abs(normal_y(x, row) - normal_y(x + 1, row));
        misfits[flip] += step > kNoise || std::abs(normal_x(x, row)) + std::abs(normal_y(x, row)) < 0.02F ? 1 : 0;
      }
    }
  }
  return inside >= 50 && misfits[0] > 2 * misfits[1] + inside / 20;
}

}  // namespace glint
