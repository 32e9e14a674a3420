#include "experiments/harness/picture/views.h"

#include "experiments/harness/picture/stills.h"
#include "sim/core/names.h"
#include "sim/core/parallel.h"
#include "sim/shading/appearance.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

constexpr int kSweepFrames = 36;
constexpr double kSwingDeg = 25;

constexpr std::array kViews = {
    View{"after", Stage::kShown, Values::kLight},         View{"before", Stage::kLit, Values::kLight},
    View{"diffuse", Stage::kDiffuse, Values::kLight},     View{"specular", Stage::kSpecular, Values::kLight},
    View{"difference", Stage::kShown, Values::kDistance}, View{"sparkle", Stage::kShown, Values::kCodes},
    View{"normal", Stage::kNormal, Values::kCodes},       View{"albedo", Stage::kAlbedo, Values::kReflectance},
    View{"roughness", Stage::kRoughness, Values::kCodes}, View{"metalness", Stage::kMetalness, Values::kCodes}};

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

// A mesh goes on past its region, so a crop may be larger than that, and a camera shows its whole screen.
Rect framed_on_mesh(const Camera& camera, Size screen, const std::optional<Vec2>& crop_mm) {
  const auto pixels = [&](double mm) { return static_cast<int>(std::clamp(mm / camera.mm_per_pixel(), 1.0, 16384.0)); };
  if (crop_mm) screen = {pixels((*crop_mm)[0]), pixels((*crop_mm)[1])};
  if (screen.area() == 0) return camera.pixels();
  const int left = static_cast<int>(camera.centre_pixel()[0]) - screen.width / 2;
  const int top = static_cast<int>(camera.centre_pixel()[1]) - screen.height / 2;
  return {left, top, left + screen.width, top + screen.height};
}

}  // namespace

Studio::Studio(const Experiment& experiment, const PictureOptions& options, bool with_truth, bool animated)
    : job_(
          experiment,
          [&](const MaterialSpec& spec) {
            std::vector<ChainSpec> chains = chains_of(experiment, spec);
            if (with_truth && experiment.chains.empty()) chains.insert(chains.begin(), ChainSpec::truth());
            return chains;
          },
          cache_),
      views_(views_of(options.stages)) {
  const std::vector<Region>& regions = job_.subject.regions();
  const size_t region = options.region.empty() ? 0 : &find_named(regions, options.region, "region") - regions.data();
  std::erase_if(job_.cells, [&](const Cell& cell) { return cell.region != region; });
  const Setup& setup = job_.conditions[0].setup;
  const auto can_move = [](const View* view) { return view->stage == Stage::kShown && view->name != "sparkle"; };
  if (setup.moves && (!animated || job_.cells[0].scale.by_level() || !std::ranges::all_of(views_, can_move)))
    throw InputError("a motion is shown by framing, after the filter, as a GIF; choose those, or remove the motion");
  choose_lights(options, animated);
  const Camera camera = job_.renderer(job_.cells[0], job_.subject.material()).camera();
  rect_ = camera.mesh() ? framed_on_mesh(camera, job_.cells[0].scale.screen, options.crop_mm)
                        : framed(camera, options.crop_mm);
  bakery_.emplace(job_.subject, job_.chains, needs(), job_.seed);
}

void Studio::choose_lights(const PictureOptions& options, bool animated) {
  const Setup& setup = job_.conditions[0].setup;
  const Light light = light_to_show(setup.scene, options.light);
  const int count = animated && !setup.moves ? kSweepFrames : 1;
  for (int frame = 0; frame < count; ++frame) {
    // A head turns from side to side; under a lid, the light goes round.
    const double swing_deg = kSwingDeg * std::sin(2 * kPi * frame / count);
    if (setup.scene.lid.mesh && count > 1) swings_deg_.push_back(swing_deg);
    lights_.push_back(swings_deg_.empty() && !light.rig ? light.turned(360.0 * frame / count) : light);
    if (!swings_deg_.empty() || light.rig) lights_.back().yaw_deg += swing_deg;
  }
}

TexelNeeds Studio::needs() const {
  const Material& blank = job_.subject.material();
  TexelNeeds needs(blank.size);
  for (const Renderer& renderer : {job_.renderer(job_.cells.back(), blank), job_.renderer(job_.cells[0], blank),
                                   job_.truth(job_.cells[0], blank)}) {
    // Highlights are found over the whole region.
    renderer.add_needs(renderer.camera().pixels() | rect_, needs);
    if (job_.conditions[0].setup.moves) renderer.add_motion_needs(rect_, needs);
  }
  return needs;
}

std::string Studio::label(const Cell& cell, const View& view) const {
  const std::string what = view.name == "after"        ? ""
                           : view.name == "difference" ? ", difference from truth"
                                                       : fmt::format(", {}", view.name);
  return fmt::format("{}{}\n{}, {}", job_.subject.chain_name(job_.chains[cell.chain], cell.region), what,
                     describe(cell.scale), job_.conditions[0].profile.name);
}

std::vector<Image> Studio::frames(const Cell& cell, const View& view) {
  ChainMaps& bakery = bakery_.value();
  const Renderer renderer =
      job_.renderer(cell, bakery.materials(job_.conditions[0])[cell.chain], Emission::kLightsAndAccent);
  if (view.name == "sparkle") {
    std::vector<Image> masks(lights_.size());
    parallel_for(masks.size(), [&](size_t i) {
      Scene scene;
      masks[i] = sparkle_mask(swung(renderer, i, scene), rect_, lights_[i]);
    });
    return masks;
  }
  std::vector<Image> frames = render(renderer, view.stage);
  if (view.values != Values::kDistance) return frames;
  const std::vector<Image> truth = render(job_.truth(cell, bakery.source(), Emission::kLightsAndAccent), view.stage);
  parallel_for(frames.size(), [&](size_t i) { frames[i] = distance_between(frames[i], truth[i], renderer.nits()); });
  return frames;
}

Renderer Studio::swung(const Renderer& renderer, size_t frame, Scene& scene) const {
  if (swings_deg_.empty()) return renderer;
  scene = renderer.scene();
  scene.view = Direction::of(yawed(scene.view.vector(), swings_deg_[frame]));
  return renderer.in(scene);
}

std::vector<Image> Studio::render(const Renderer& renderer, Stage stage) const {
  std::vector<Image> frames;
  for (size_t frame = 0; frame < swings_deg_.size(); ++frame) {
    Scene scene;
    frames.push_back(std::move(render_stills(swung(renderer, frame, scene), rect_, {&lights_[frame], 1}, stage)[0]));
  }
  if (!frames.empty()) return frames;
  return job_.conditions[0].setup.moves ? render_motion(renderer, rect_, lights_[0])
                                        : render_stills(renderer, rect_, lights_, stage);
}

}  // namespace glint
