#include "sim/render/truth.h"

#include <cmath>

#include "sim/core/parallel.h"
#include "sim/render/filtered_still.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

// Where pixels are not rectangles of texels, the source is sampled this often along a texel.
constexpr double kSamplesPerTexel = 3;
constexpr int kTileSide = 512;

// The pixel edges of one camera along an axis, in the pixels of another.
struct AxisMapping {
  double origin;
  double scale;

  double operator()(double edge) const { return origin + scale * edge; }
  // Pixels [first, last) on the other side of the mapping.
  std::pair<int, int> forwards(int first, int last) const { return whole((*this)(first), (*this)(last)); }
  std::pair<int, int> backwards(int first, int last) const {
    return whole((first - origin) / scale, (last - origin) / scale);
  }
  static std::pair<int, int> whole(double one, double other) {
    return {static_cast<int>(std::floor(std::min(one, other))), static_cast<int>(std::ceil(std::max(one, other)))};
  }

  // The share of each of pixels [first, last) that each source pixel of [low, high) fills.
  AxisTaps overlaps(int first, int last, int low, int high) const {
    AxisTaps taps{std::min(high - low, static_cast<int>(std::abs(scale)) + 2)};
    for (int pixel = first; pixel < last; ++pixel) {
      const double from = std::min((*this)(pixel), (*this)(pixel + 1));
      const double to = from + std::abs(scale);
      const int start = std::max(low, static_cast<int>(std::floor(from)));
      for (int source = start; source < start + taps.per_position; ++source) {
        const double overlap = source < high ? std::min<double>(to, source + 1) - std::max<double>(from, source) : 0;
        taps.add(std::min(source, high - 1), std::max(0.0, overlap) / std::abs(scale));
      }
    }
    return taps;
  }
};

using Mapping = std::array<AxisMapping, 2>;

Rect source_rect(const Mapping& mapping, const Rect& pixels) {
  const auto [x0, x1] = mapping[0].forwards(pixels.x0, pixels.x1);
  const auto [y0, y1] = mapping[1].forwards(pixels.y0, pixels.y1);
  return {x0, y0, x1, y1};
}

// The picture that the truth's pixels are means of: the texels themselves where pixels are rectangles of them, and
// otherwise a grid that is much finer than the texels.
class Source {
 public:
  Source(const Shot& shot, const Camera& seen_by)
      : profile_(unfiltered(shot.profile, !sees_texel_grid(shot, seen_by))),
        shot_{shot.material, profile_, shot.scene, shot.region_uv, shot.scale, shot.threshold, {},
              false,         {},       shot.shade},
        camera_(profile_.filtering.nearest
                    ? fine_camera(shot)
                    : Camera::by_level(shot.region_uv, shot.material.window, shot.material.size, 0)) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  Stages stages(Emission emission) const { return {shot_, camera_, emission}; }

  Mapping mapping(const Camera& camera) const {
    constexpr double kFar = 1024;  // over many pixels, so that the scale keeps its digits
    const auto in_source = [&](double edge) -> Vec2 {
      if (!camera_.level()) return {camera.reproject(0, edge, camera_), camera.reproject(1, edge, camera_)};
      const Material& material = shot_.material;
      const Vec2 at = material.window.to_texture(camera.trace({edge, edge}).value().uv);
      return {at[0] * material.size.width, at[1] * material.size.height};
    };
    const Box ends = {in_source(0), in_source(kFar)};
    return {{{ends.low[0], ends.extent()[0] / kFar}, {ends.low[1], ends.extent()[1] / kFar}}};
  }

 private:
  static Profile unfiltered(Profile profile, bool nearest) {
    profile.keep_lighting_only();
    profile.filtering = {.nearest = nearest};
    return profile;
  }

  static Camera fine_camera(const Shot& shot) {
    const Window& window = shot.material.window;
    const double texel_mm = std::ranges::min(window.texel_mm(shot.material.size));
    return Camera::by_framing(shot.region_uv, window.mm_per_uv, texel_mm / kSamplesPerTexel, shot.scene.view,
                              shot.scene.lid, shot.scale.distance_mm);
  }

  Profile profile_;
  Shot shot_;
  Camera camera_;
};

void add_means(const Image& source, const Mapping& mapping, Image& picture) {
  const Rect tile = source.rect();
  const auto [x0, x1] = mapping[0].backwards(tile.x0, tile.x1);
  const auto [y0, y1] = mapping[1].backwards(tile.y0, tile.y1);
  const Rect part = Rect{x0, y0, x1, y1} & picture.rect();
  if (part.empty()) return;
  const AxisTaps across = mapping[0].overlaps(part.x0, part.x1, tile.x0, tile.x1);
  const AxisTaps down = mapping[1].overlaps(part.y0, part.y1, tile.y0, tile.y1);
  std::array<FilterTarget, 3> planes{};
  for (int c = 0; c < 3; ++c) planes[c] = {&source.channels[c], &picture.channels[c]};
  add_filtered(planes, across, down, part);
}

}  // namespace

bool sees_texel_grid(const Shot& shot, const Camera& camera) {
  return camera.level() || (camera.upright() && std::fmod(shot.material.window.rotation_half_turns, 1) == 0);
}

std::vector<std::vector<Image>> render_truth(const Shot& shot, std::span<const TruthView> views,
                                             std::span<const Light> lights, Stage stage, Emission emission) {
  const Source source(shot, views[0].camera);
  const Stages stages = source.stages(emission);
  std::vector<std::vector<Image>> images;
  std::vector<Mapping> mappings;
  Rect needed;
  for (const auto& [camera, pixels] : views) {
    needed = needed | source_rect(mappings.emplace_back(source.mapping(camera)), pixels);
    images.emplace_back();
    for (size_t light = 0; light < lights.size(); ++light) images.back().push_back(Image::black(pixels));
  }
  // Tiles lie on a fixed grid and are added in order, so a pixel's sum is the same whatever else is wanted.
  const Rect grid = needed.coarsened(kTileSide);
  const size_t tiles_at_once = (thread_count() + lights.size() - 1) / lights.size();
  for (size_t first = 0; first < grid.area(); first += tiles_at_once) {
    std::vector<std::unique_ptr<Still>> stills(std::min(tiles_at_once, grid.area() - first));
    parallel_for(stills.size(), [&](size_t i) {
      const int x = (grid.x0 + static_cast<int>((first + i) % grid.width())) * kTileSide;
      const int y = (grid.y0 + static_cast<int>((first + i) / grid.width())) * kTileSide;
      stills[i] = filtered_still(stages, Rect{x, y, x + kTileSide, y + kTileSide} & needed, nullptr);
    });
    parallel_for(lights.size(), [&](size_t light) {
      std::vector<Image> lit(stills.size());
      parallel_for(stills.size(), [&](size_t i) { lit[i] = stills[i]->picture(lights[light], stage); });
      for (const Image& tile : lit) {
        for (size_t i = 0; i < views.size(); ++i) add_means(tile, mappings[i], images[i][light]);
      }
    });
  }
  return images;
}

void add_truth_needs(const Shot& shot, const TruthView& view, TexelNeeds& needs) {
  const Source source(shot, view.camera);
  source.stages(Emission::kLights).add_needs(source_rect(source.mapping(view.camera), view.pixels), needs);
}

}  // namespace glint
