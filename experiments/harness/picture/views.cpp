#include "experiments/harness/picture/views.h"

#include "experiments/harness/picture/stills.h"
#include "sim/core/call.h"
#include "sim/core/names.h"
#include "sim/core/parallel.h"
#include "sim/shading/appearance.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

constexpr int kSweepFrames = 36;
constexpr double kSwingDeg = 25;

constexpr std::array kViews = {
    View{"after", Stage::kShown, Quantity::kLight},         View{"before", Stage::kLit, Quantity::kLight},
    View{"diffuse", Stage::kDiffuse, Quantity::kLight},     View{"specular", Stage::kSpecular, Quantity::kLight},
    View{"difference", Stage::kShown, Quantity::kDistance}, View{"sparkle", Stage::kShown, Quantity::kCodes},
    View{"normal", Stage::kNormal, Quantity::kCodes},       View{"albedo", Stage::kAlbedo, Quantity::kReflectance},
    View{"roughness", Stage::kRoughness, Quantity::kCodes}, View{"metalness", Stage::kMetalness, Quantity::kCodes}};

Image grey_image(const Plane& plane) {
  Image image;
  for (int c = 0; c < 3; ++c) image.channels.push_back(plane.cropped(plane.rect()));
  return image;
}

Image sparkle_mask(const Renderer& lit, const Rect& rect, const Light& light) {
  const Renderer renderer = lit.showing(Emission::kLights);
  const MeasuredPixels measured(renderer.camera(), rect);
  Plane mask(rect, 0);
  for (const Rect& tile : renderer.tiles(rect)) {
    renderer.still(tile)->find_sparkles({&light, 1}, [&](std::span<const Sparkle> found) {
      for (const Sparkle& sparkle : found) {
        if ((sparkle.shown_in & 1) != 0 && measured.holds(sparkle.pixel.x, sparkle.pixel.y))
          mask(sparkle.pixel.x, sparkle.pixel.y) = 1;
      }
    });
  }
  return grey_image(mask);
}

// In just noticeable differences.
Image distance_between(const Image& picture, const Image& truth, float nits) {
  const Image own = to_itp(picture, picture.rect(), nits);
  const Image wanted = to_itp(truth, picture.rect(), nits);
  const auto distance = [](float i, float t, float p, float true_i, float true_t, float true_p) {
    return std::hypot(i - true_i, t - true_t, p - true_p);
  };
  return grey_image(map_planes(picture.rect(), distance, own.channels[0], own.channels[1], own.channels[2],
                               wanted.channels[0], wanted.channels[1], wanted.channels[2]));
}

std::vector<Image> render_motion(const Renderer& renderer, const Rect& rect, const Light& light) {
  std::vector<Image> frames;
  renderer.render_motion({&light, 1}, rect, [&](const MovingFrame& frame) {
    Image& copy = frames.emplace_back(rect, 3);
    for (int c = 0; c < 3; ++c) copy.channels[c].paste(frame.image.channels[c % frame.image.channel_count()], rect);
  });
  return frames;
}

// Of frames [first, last) of the plan's lights.
std::vector<Image> render_frames(const Renderer& renderer, const View& view, const FramePlan& plan, const Rect& rect,
                                 size_t first, size_t last) {
  if (plan.moves) return render_motion(renderer, rect, plan.lights[0]);
  const std::span<const Light> lights = std::span(plan.lights).subspan(first, last - first);
  if (plan.swings_deg.empty() && view.name != "sparkle") return render_stills(renderer, rect, lights, view.stage);
  std::vector<Image> frames(lights.size());
  parallel_jobs(frames.size(), [&](size_t i) {
    Scene scene = renderer.scene();
    if (!plan.swings_deg.empty()) scene.view = Direction::of(yawed(scene.view.vector(), plan.swings_deg[first + i]));
    const Renderer swung = renderer.in(scene);
    frames[i] = view.name == "sparkle" ? sparkle_mask(swung, rect, lights[i])
                                       : std::move(render_stills(swung, rect, lights.subspan(i, 1), view.stage)[0]);
  });
  return frames;
}

}  // namespace

std::vector<const View*> views_of(std::span<const std::string> stages) {
  std::vector<const View*> chosen;
  for (const std::string& stage : stages) {
    const bool gbuffer = fold_name(stage) == "gbuffer";
    for (const std::string& name :
         gbuffer ? std::vector<std::string>{"normal", "albedo", "roughness", "metalness"} : std::vector{stage})
      chosen.push_back(&find_named(kViews, name, "stage"));
  }
  return chosen;
}

FramePlan::FramePlan(const Setup& setup, const std::optional<Direction>& light, bool animated)
    : moves(setup.moves && animated) {
  const Light shown = light_to_show(setup, light);
  const int count = animated && !moves ? kSweepFrames : 1;
  for (int frame = 0; frame < count; ++frame) {
    // A head turns from side to side; under a lid, the light goes round.
    const double swing_deg = kSwingDeg * std::sin(2 * kPi * frame / count);
    if (setup.scene.lid.mesh && count > 1) swings_deg.push_back(swing_deg);
    lights.push_back(swings_deg.empty() && !shown.rig ? shown.turned(360.0 * frame / count) : shown);
    if (!swings_deg.empty() || shown.rig) lights.back().yaw_deg += swing_deg;
  }
}

void render_view(const Renderer& renderer, const Renderer& truth, const View& view, const FramePlan& plan,
                 const Rect& rect, const std::function<void(Image)>& take) {
  // Frames that are rendered together share their G-buffers.
  constexpr size_t kPixelsAtOnce = size_t{1} << 21;
  const size_t at_once = 1 + kPixelsAtOnce / std::max<size_t>(1, rect.area());
  for (size_t first = 0; first < plan.lights.size(); first += at_once) {
    const size_t last = std::min(first + at_once, plan.lights.size());
    std::vector<Image> frames = render_frames(renderer, view, plan, rect, first, last);
    if (view.quantity == Quantity::kDistance) {
      const std::vector<Image> wanted = render_frames(truth, view, plan, rect, first, last);
      parallel_for(frames.size(),
                   [&](size_t i) { frames[i] = distance_between(frames[i], wanted[i], renderer.nits()); });
    }
    for (Image& frame : frames) take(std::move(frame));
    report_progress(static_cast<double>(last - first) / static_cast<double>(plan.lights.size()));
  }
}

}  // namespace glint
