#include "experiments/harness/report/picture.h"

#include "sim/core/call.h"
#include "sim/core/names.h"
#include "sim/core/parallel.h"
#include "sim/formats/exr.h"
#include "sim/formats/other_images.h"
#include "sim/formats/png.h"
#include "sim/shading/appearance.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

constexpr Direction kDefaultLight = {30, 30};
constexpr int kSweepFrames = 36;
constexpr double kSwingDeg = 25;

enum class Kind : std::uint8_t { kPng, kExr, kGif };
constexpr std::array kKinds = {Named<Kind>{".png", Kind::kPng}, Named<Kind>{".exr", Kind::kExr},
                               Named<Kind>{".gif", Kind::kGif}};

struct View {
  std::string_view name;
  Stage stage;
  Values values;
};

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
  const Renderer renderer = lit.showing(Glow::kLights);
  const MeasuredPixels measured(renderer.camera(), rect);
  Plane mask(rect, 0);
  for (const Rect& tile : renderer.tiles(rect)) {
    renderer.still(tile)->find_sparkles({&light, 1}, [&](const Buffer<Sparkle>& found) {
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
  renderer.film({&light, 1}, rect, [&](const MovingFrame& frame) {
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

// A job's cells of one region, baked, and what each frame shows of them.
class Studio {
 public:
  Studio(const Experiment& experiment, const PictureOptions& options, bool with_truth, bool animated)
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
    const Light light = light_to_show(setup.scene, options.light);
    const int count = animated && !setup.moves ? kSweepFrames : 1;
    for (int frame = 0; frame < count; ++frame) {
      // A head turns from side to side; under a lid, the light goes round.
      const double swing_deg = kSwingDeg * std::sin(2 * kPi * frame / count);
      if (setup.scene.lid.mesh && count > 1) swings_deg_.push_back(swing_deg);
      lights_.push_back(swings_deg_.empty() && !light.rig ? light.turned(360.0 * frame / count) : light);
      if (!swings_deg_.empty() || light.rig) lights_.back().yaw_deg += swing_deg;
    }
    const Material& blank = job_.subject.material();
    const Camera camera = job_.renderer(job_.cells[0], blank).camera();
    rect_ = camera.mesh() ? framed_on_mesh(camera, job_.cells[0].scale.screen, options.crop_mm)
                          : framed(camera, options.crop_mm);
    TexelNeeds needs(blank.size);
    for (const Renderer& renderer : {job_.renderer(job_.cells.back(), blank), job_.renderer(job_.cells[0], blank),
                                     job_.truth(job_.cells[0], blank)}) {
      // Highlights are found over the whole region.
      renderer.add_needs(renderer.camera().pixels() | rect_, needs);
      if (setup.moves) renderer.add_motion_needs(rect_, needs);
    }
    bakery_.emplace(job_.subject, job_.chains, needs, job_.seed);
  }

  const std::vector<Cell>& cells() const { return job_.cells; }
  const std::vector<const View*>& views() const { return views_; }
  const Rect& rect() const { return rect_; }

  std::string label(const Cell& cell, const View& view) const {
    const std::string what = view.name == "after"        ? ""
                             : view.name == "difference" ? ", difference from truth"
                                                         : fmt::format(", {}", view.name);
    return fmt::format("{}{}\n{}, {}", job_.subject.chain_name(job_.chains[cell.chain], cell.region), what,
                       describe(cell.scale), job_.conditions[0].profile.name);
  }

  std::vector<Image> frames(const Cell& cell, const View& view) {
    Bakery& bakery = bakery_.value();
    const Renderer renderer =
        job_.renderer(cell, bakery.materials(job_.conditions[0])[cell.chain], Glow::kLightsAndAccent);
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
    const std::vector<Image> truth = render(job_.truth(cell, bakery.source(), Glow::kLightsAndAccent), view.stage);
    parallel_for(frames.size(), [&](size_t i) { frames[i] = distance_between(frames[i], truth[i], renderer.nits()); });
    return frames;
  }

 private:
  // The camera swings with the lights, which is the head turning under them. `scene` must outlive the result.
  Renderer swung(const Renderer& renderer, size_t frame, Scene& scene) const {
    if (swings_deg_.empty()) return renderer;
    scene = renderer.scene();
    scene.view = Direction::of(yawed(scene.view.vector(), swings_deg_[frame]));
    return renderer.in(scene);
  }

  std::vector<Image> render(const Renderer& renderer, Stage stage) const {
    std::vector<Image> frames;
    for (size_t frame = 0; frame < swings_deg_.size(); ++frame) {
      Scene scene;
      frames.push_back(std::move(render_stills(swung(renderer, frame, scene), rect_, {&lights_[frame], 1}, stage)[0]));
    }
    if (!frames.empty()) return frames;
    return job_.conditions[0].setup.moves ? render_motion(renderer, rect_, lights_[0])
                                          : render_stills(renderer, rect_, lights_, stage);
  }

  MapCache cache_;
  Job job_;
  std::vector<const View*> views_;
  std::vector<Light> lights_;
  std::vector<double> swings_deg_;
  Rect rect_;
  std::optional<Bakery> bakery_;
};

Bytes to_exr(std::span<const Image> panels, size_t columns) {
  const Rect panel = panels[0].rect();
  const Size size = {static_cast<int>(columns) * panel.width(),
                     static_cast<int>(panels.size() / columns) * panel.height()};
  std::vector<PlanePtr> channels;
  for (int c = 0; c < 3; ++c) {
    Plane sheet(Rect::of(size));
    for (size_t i = 0; i < panels.size(); ++i) {
      for (int y = 0; y < panel.height(); ++y) {
        std::copy_n(panels[i].channels[c].row(panel.y0 + y), panel.width(),
                    sheet.at(static_cast<int>(i % columns) * panel.width(),
                             static_cast<int>(i / columns) * panel.height() + y));
      }
    }
    channels.push_back(share(std::move(sheet)));
  }
  return encode_exr(size, {&channels, 1});
}

Bytes draw_sheet(const Experiment& experiment, const PictureOptions& options, Kind kind) {
  const ToneCurve& tone = find_named(tone_curves(), options.tone, "tone curve");
  // An EXR has no labels, and is read by programs, so it holds only what was asked for.
  Studio studio(experiment, options, kind != Kind::kExr, kind == Kind::kGif);
  std::vector<std::string> labels;
  std::vector<Image> linear;
  std::vector<std::vector<ByteImage>> panels;  // by frame
  const size_t count = studio.cells().size() * studio.views().size();
  for (const Cell& cell : studio.cells()) {
    for (const View* view : studio.views()) {
      labels.push_back(studio.label(cell, *view));
      std::vector<Image> frames = studio.frames(cell, *view);
      panels.resize(frames.size());
      if (kind == Kind::kExr) linear.push_back(std::move(frames[0]));
      for (size_t i = 0; kind != Kind::kExr && i < frames.size(); ++i)
        panels[i].push_back(to_display(frames[i], view->values, tone, options.zoom));
      report_progress(1 / static_cast<double>(count));
    }
  }
  const bool wide =
      studio.rect().width() > 2 * studio.rect().height();  // a whole lid: its panels compare better one above another
  const size_t columns = studio.cells().size() > 1 && studio.views().size() > 1 ? studio.views().size()
                         : wide                                                 ? 1
                                                                                : count;
  if (kind == Kind::kExr) return to_exr(linear, columns);
  std::vector<ByteImage> sheets;
  sheets.reserve(panels.size());
  for (std::vector<ByteImage>& frame : panels) sheets.push_back(lay_out(std::exchange(frame, {}), labels, columns));
  return kind == Kind::kGif ? encode_gif(sheets) : encode_png(sheets[0]);
}

Experiment at_one_scale(Experiment experiment) {
  if (experiment.default_scales) experiment.scales = {{.mm_per_pixel = 0.1}};
  if (experiment.scales.size() != 1 || experiment.all_levels || experiment.profile_count != 1)
    throw InputError("a picture has one profile, and one level or framing; give one of each");
  return experiment;
}

}  // namespace

Rect framed(const Camera& camera, const std::optional<Vec2>& crop_mm, Size most) {
  const Rect all = camera.pixels();
  const auto pixels = [&](int axis, int limit) {
    return crop_mm ? std::clamp(static_cast<int>((*crop_mm)[axis] / camera.mm_per_pixel()), 1, limit) : limit;
  };
  const Size size = {pixels(0, std::min(most.width, all.width())), pixels(1, std::min(most.height, all.height()))};
  const int left = all.x0 + (all.width() - size.width) / 2;
  const int top = all.y0 + (all.height() - size.height) / 2;
  return {left, top, left + size.width, top + size.height};
}

Light light_to_show(const Scene& scene, const std::optional<Direction>& chosen) {
  // A rig's turns lie either side of the middle one, and a probe's start from the first.
  Light light = scene.lights[scene.lights[0].rig ? scene.lights.size() / 2 : 0];
  if (chosen || (!light.uniform && !light.has_vertical()))
    light = {.from = chosen.value_or(kDefaultLight), .roughness_shift = light.roughness_shift};
  return light;
}

std::vector<Image> render_stills(const Renderer& renderer, const Rect& rect, std::span<const Light> lights,
                                 Stage stage) {
  std::vector<Image> pictures;
  for (size_t light = 0; light < lights.size(); ++light) pictures.push_back(Image::black(rect));
  const std::vector<Rect> tiles = renderer.tiles(rect);
  parallel_for(tiles.size(), [&](size_t tile) {
    const std::unique_ptr<Still> still = renderer.still(tiles[tile]);
    parallel_for(lights.size(), [&](size_t light) {
      const Image part = still->picture(lights[light], stage);
      for (int c = 0; c < 3; ++c) pictures[light].channels[c].paste(part.channels[c], tiles[tile]);
    });
  });
  return pictures;
}

void write_picture(const Experiment& experiment, const PictureOptions& options, const Path& file) {
  const Kind kind = find_named(kKinds, file.extension().string(), "kind of picture").value;
  experiment.material(0, 0, experiment.first_seed());
  experiment.condition(0, 0);
  if (experiment.reads(file))
    throw InputError("{} is one of the material's maps or the scene's files; choose another --out", file.string());
  within_budget("this picture", [&] { write_file(file, draw_sheet(at_one_scale(experiment), options, kind)); });
}

Image render_linear(const Experiment& experiment, const PictureOptions& options) {
  Image picture;
  within_budget("this picture", [&] {
    Studio studio(at_one_scale(experiment), options, false, false);
    if (studio.cells().size() * studio.views().size() != 1)
      throw InputError("an array holds one chain at one stage; give one of each");
    picture = std::move(studio.frames(studio.cells()[0], *studio.views()[0])[0]);
  });
  return picture;
}

}  // namespace glint
