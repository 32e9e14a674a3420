#include "sim/render/truth.h"

#include <cmath>
#include <set>

#include "sim/core/parallel.h"
#include "sim/render/filtered_still.h"
#include "sim/render/sparkle_tally.h"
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

  static bool sees_texel_grid(const Shot& shot, const Camera& camera) {
    return camera.level() || (camera.upright() && std::fmod(shot.material.window.rotation_half_turns, 1) == 0);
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

class TruthStill : public Still {
 public:
  TruthStill(Shot shot, TruthView view, Emission emission, HighlightSource highlights, const TruthImages* ready)
      : shot_(std::move(shot)),
        view_(std::move(view)),
        emission_(emission),
        highlights_(std::move(highlights)),
        ready_(ready) {}

  const Rect& rect() const override { return view_.pixels; }

  void render(const Light& light, Stage stage, Frames /*frames*/, const FrameVisitor& visit) const override {
    if (stage == Stage::kShown) stage = Stage::kLit;
    for (size_t i = 0; ready_ != nullptr && stage == Stage::kLit && i < ready_->lights.size(); ++i) {
      if (&ready_->lights[i] == &light) return visit(0, ready_->pictures[i]);
    }
    visit(0, render_truth(shot_, {&view_, 1}, {&light, 1}, stage, emission_)[0].pictures[0]);
  }

  size_t find_sparkles(std::span<const Light> lights, const SparkleSink& take) const override {
    const ThresholdMap thresholds(highlights_(), rect());
    for (size_t light = 0; light < lights.size(); ++light) {
      SparkleTally tally(thresholds.under(lights[light]), shot_.profile.nits, rect(), 1);
      render(lights[light], Stage::kLit, Frames::kAll, [&](size_t frame, const Image& picture) {
        tally.add_before(picture, rect());
        tally.add_shown(frame, picture);
      });
      tally.hand_over(light, take);
    }
    return 0;
  }

 private:
  Shot shot_;
  TruthView view_;
  Emission emission_;
  HighlightSource highlights_;
  const TruthImages* ready_;
};

}  // namespace

std::vector<TruthImages> render_truth(const Shot& shot, std::span<const TruthView> views, std::span<const Light> lights,
                                      Stage stage, Emission emission) {
  const Source source(shot, views[0].camera);
  const Stages stages = source.stages(emission);
  std::vector<TruthImages> images;
  std::vector<Mapping> mappings;
  Rect needed;
  for (const auto& [camera, pixels] : views) {
    needed = needed | source_rect(mappings.emplace_back(source.mapping(camera)), pixels);
    images.push_back({lights, {}});
    for (size_t light = 0; light < lights.size(); ++light) images.back().pictures.push_back(Image::black(pixels));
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
        for (size_t i = 0; i < views.size(); ++i) add_means(tile, mappings[i], images[i].pictures[light]);
      }
    });
  }
  return images;
}

void add_truth_needs(const Shot& shot, const TruthView& view, TexelNeeds& needs) {
  const Source source(shot, view.camera);
  source.stages(Emission::kLights).add_needs(source_rect(source.mapping(view.camera), view.pixels), needs);
}

TruthPictures::TruthPictures(std::span<const Renderer* const> truths, std::span<const Light> lights)
    : truths_(truths), images_(truths.size()) {
  // Under an oblique view, levels and framings may have different sources; so do eyes at different distances.
  const auto source_of = [&](size_t i) {
    const Shot& shot = truths[i]->shot_;
    return std::pair(Source::sees_texel_grid(shot, truths[i]->camera()),
                     shot.scene.lid.mesh ? shot.scale.distance_mm : 0);
  };
  std::set<std::pair<bool, double>> sources;
  for (size_t i = 0; i < truths.size(); ++i) sources.insert(source_of(i));
  for (const auto& source : sources) {
    std::vector<TruthView> views;
    std::vector<size_t> owners;
    for (size_t i = 0; i < truths.size(); ++i) {
      const Camera& camera = truths[i]->camera();
      if (source_of(i) != source) continue;
      views.push_back({camera, camera.pixels()});
      owners.push_back(i);
    }

    std::vector<TruthImages> images = render_truth(truths[owners[0]]->shot_, views, lights);
    for (size_t i = 0; i < owners.size(); ++i) images_[owners[i]] = std::move(images[i]);
  }
}

const TruthImages* TruthPictures::of(const Renderer& truth) const {
  const auto found = std::ranges::find(truths_, &truth);
  return found != truths_.end() ? &images_[found - truths_.begin()] : nullptr;
}

std::unique_ptr<Still> truth_still(const Shot& shot, const TruthView& view, Emission emission,
                                   HighlightSource highlights, const TruthImages* ready) {
  return std::make_unique<TruthStill>(shot, view, emission, std::move(highlights), ready);
}

}  // namespace glint
