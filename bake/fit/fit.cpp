// Each round draws a few lights and a view, renders the truth for cameras of every scale, and moves the texels that
// those cameras see down the gradient of the loss. Nothing is the same twice, so no light or pixel grid is learnt.
#include "bake/fit/fit.h"

#include <cmath>
#include <map>

#include "bake/fit/descent.h"
#include "bake/fit/even_draws.h"
#include "bake/fit/glitter_map.h"
#include "bake/fit/local_scatter.h"
#include "bake/fit/sparkle_push.h"
#include "bake/fit/stand_ins.h"
#include "bake/fit/window_gradient.h"
#include "bake/flakes/random.h"
#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/render/truth.h"

namespace glint {
namespace {

constexpr int kRounds = 90;
constexpr int kLightsPerRound = 3;
constexpr Size kWindow = {94, 62};  // with the filter's apron, whole vectors
constexpr int kMostOctaves = 10;

// Pixels of these sizes are fitted for, as log₂ of their width in texels. Finer ones read mostly level 0.
constexpr double kFinestScale = 0.6;
constexpr double kLeastPixelsAcross = 4;

constexpr double kFinestBiasedScale = 1.5;
// Under this scale, only some of a view's windows are used.
constexpr double kWhollyUsedScale = 1.6;
constexpr double kFirstRate = 0.035;

// Of the truth's sparkle. Finer framings overshoot the aim, as they share their texels with biased coarser ones.
constexpr double kSparkleAim = 0.8;
constexpr double kBiasedSparkleAim = 0.5;

// A bias makes one level serve two sizes of pixel, so each biased view costs the plain ones a little. Under an
// upscaler, every view is biased.
constexpr double kMildestBias = -0.6;
constexpr double kObliqueShare = 0.1;
constexpr double kBiasedShare = 0.1;

Scene draw_scene(EvenDraws& draws) {
  Scene scene;
  const double obliqueness = draws.next() / kObliqueShare;
  const double side = std::floor(4 * draws.next());
  if (obliqueness < 1) scene.view = {std::lerp(15, 45, obliqueness), 90 * side};
  const double rise = draws.next();
  const double turn_deg = 360 * draws.next();
  for (int light = 0; light < kLightsPerRound; ++light)
    scene.lights.push_back({{5 + 50 * (light + rise) / kLightsPerRound, turn_deg + 137.508 * light}});
  return scene;
}

// One camera's part of a round.
struct FitView {
  double scale;  // log₂ of a pixel's width in texels
  Profile profile;
  float own_share;  // of a pixel's scattered light
  Camera camera;
  double sparkle_aim;
  int turn;  // views with the same turn step together

  SparklePush::Kind kind() const { return {static_cast<int>(2 * scale), profile.filtering.lod_bias != 0}; }
};

class AreaFit {
 public:
  AreaFit(const FitSettings& settings, const Threshold& threshold, const Material& material, const GlitterMap& glitter,
          const Rect& texels)
      : material_(material), glitter_(glitter), settings_(settings), threshold_(threshold) {
    const Size size = material.size;
    region_.box = {{1.0 * texels.x0 / size.width, 1.0 * texels.y0 / size.height},
                   {1.0 * texels.x1 / size.width, 1.0 * texels.y1 / size.height}};
    const double across = std::min(texels.width(), texels.height()) / kLeastPixelsAcross;
    coarsest_scale_ = std::clamp(std::log2(across), 2.0, double{kMostOctaves});
  }

  void run_round(EvenDraws draws, RandomStream& stream, float rate, Descent& descent) {
    const Scene scene = draw_scene(draws);
    const std::vector<FitView> views = draw_views(scene, draws, stream);
    std::vector<TruthView> whole;
    whole.reserve(views.size());
    for (const FitView& view : views) whole.push_back({view.camera, view.camera.pixels()});
    const std::vector<std::vector<Image>> truths = render_truth(shot(scene, 0, settings_.profile), whole, scene.lights);
    for (int turn = 0; turn <= views.back().turn; ++turn) {
      std::vector<std::pair<size_t, FitWindow>> windows;
      for (size_t view = 0; view < views.size(); ++view) {
        if (views[view].turn != turn) continue;
        for (const Rect& pixels : draw_windows(views[view], stream))
          windows.emplace_back(view, FitWindow{pixels, push_.of(views[view].kind()), stream.bits()});
      }
      std::vector<WindowGradient> gradients(windows.size());
      parallel_for(windows.size(), [&](size_t i) {
        const auto& [view, window] = windows[i];
        Shot seen = shot(scene, views[view].own_share, views[view].profile);
        gradients[i] = find_gradient(Stages(std::move(seen), views[view].camera), truths[view], window);
      });
      std::map<size_t, SparkleCounts> counts;
      for (size_t i = 0; i < windows.size(); ++i) {
        counts[windows[i].first].own += gradients[i].sparkles.own;
        counts[windows[i].first].truth += gradients[i].sparkles.truth;
      }
      for (const auto& [view, sum] : counts) push_.observe(views[view].kind(), views[view].sparkle_aim, sum);
      descent.step(gradients, rate);
    }
  }

 private:
  Shot shot(const Scene& scene, float own_share, const Profile& profile) const {
    Shot shot = {material_, profile, scene, region_, {}, threshold_};
    if (settings_.scatter) shot.shade = local_scatter(own_share);
    return shot;
  }

  // The filter that stands in for FSR 2 keeps about as much as it does at an upscale of 1.5. FSR 2's share goes by its
  // samples for each pixel.
  double plain_aim() const {
    return kSparkleAim * (settings_.upscale ? std::min(2.0, std::pow(*settings_.upscale / 1.5, 2)) : 1);
  }

  // Coarse pixels are few and cheap, and their texels have the most to learn, so they get more views.
  std::vector<FitView> draw_views(const Scene& scene, EvenDraws& draws, RandomStream& stream) const {
    const double texel_mm = std::ranges::min(material_.window.texel_mm(material_.size));
    std::vector<FitView> views;
    for (int turn = 0; turn < 3; ++turn) {
      for (int octave = turn + 1; octave < coarsest_scale_; ++octave) {
        const double scale =
            std::lerp(octave == 1 ? kFinestScale : octave, std::min<double>(octave + 1, coarsest_scale_), draws.next());
        Profile profile = settings_.profile;
        const double bias_draw = draws.next() / (settings_.upscale ? 1 : kBiasedShare);
        profile.filtering.lod_bias = bias_draw < 1 && scale > kFinestBiasedScale
                                         ? static_cast<float>(std::lerp(-1, kMildestBias, bias_draw))
                                         : 0;
        const Camera camera =
            Camera::by_framing(region_, material_.window.mm_per_uv, texel_mm * std::exp2(scale), scene.view, {});
        const double aim = profile.filtering.lod_bias != 0 && !settings_.upscale ? kBiasedSparkleAim : plain_aim();
        const float own_share =
            settings_.scatter ? ScatterKernel(*settings_.scatter, camera.mm_per_pixel()).own_shares()[1] : 0;
        const Camera shifted = camera.moved({stream.uniform(), stream.uniform()}, 1);
        views.push_back({scale, std::move(profile), own_share, shifted, aim, turn});
      }
    }
    return views;
  }

  // A grid of windows that starts anywhere, so that none of their edges stays put. Fine pixels are many, so only some
  // of their windows are taken.
  std::vector<Rect> draw_windows(const FitView& view, RandomStream& stream) const {
    const Rect all = view.camera.pixels();
    const auto first = [&](int start, int length, int side) {
      return length <= side ? start : start - static_cast<int>(stream.between(0, side));
    };
    const double share = std::exp2(2 * (view.scale - kWhollyUsedScale));
    std::vector<Rect> windows;
    const int left = first(all.x0, all.width(), kWindow.width);
    for (int y = first(all.y0, all.height(), kWindow.height); y < all.y1; y += kWindow.height) {
      for (int x = left; x < all.x1; x += kWindow.width) {
        const Rect pixels = Rect{x, y, x + kWindow.width, y + kWindow.height} & all;
        const Box uv = {view.camera.trace({1.0 * pixels.x0, 1.0 * pixels.y0}).value().uv,
                        view.camera.trace({1.0 * pixels.x1, 1.0 * pixels.y1}).value().uv};
        if (stream.uniform() < share && glitter_.touches(material_.window.texels(uv, material_.size)))
          windows.push_back(pixels);
      }
    }
    return windows;
  }

  const Material& material_;
  const GlitterMap& glitter_;
  const FitSettings& settings_;
  Threshold threshold_;
  Shape region_;
  double coarsest_scale_;
  SparklePush push_;
};

}  // namespace

void fit_levels(const FitSettings& settings, const Finish& pigment, std::span<const Box> left_mm, Material& material) {
  const Threshold threshold = find_threshold(pigment, material.decal, settings.profile.lighting);
  const GlitterMap glitter(material, left_mm);
  const std::vector<Rect> areas = glitter.areas_to_fit();
  if (areas.empty() || material.size.full_levels() < 2) return;
  Descent descent(glitter, material);
  const Material plain = material_to_fit(material);
  std::vector<AreaFit> fits;
  fits.reserve(areas.size());
  for (const Rect& area : areas) fits.emplace_back(settings, threshold, plain, glitter, area);
  RandomStream stream(0);
  const int rounds = std::max(2, static_cast<int>(kRounds * settings.effort));
  for (int round = 0; round < rounds; ++round) {
    // Long steps first, to leave the average behind; then short ones, to settle the noise of the draws.
    const double rate = kFirstRate * (1 - 1.0 * round / rounds);
    for (AreaFit& fit : fits) fit.run_round(EvenDraws(round), stream, static_cast<float>(rate), descent);
    report_progress(1.0 / rounds);
  }
}

}  // namespace glint
