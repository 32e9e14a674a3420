// `render`: chains and conditions side by side, at one scale and under one profile.
#include "experiments/harness/commands/call.h"
#include "experiments/harness/config/import/arrays.h"
#include "experiments/harness/config/request.h"
#include "experiments/harness/picture/stills.h"
#include "experiments/harness/picture/views.h"
#include "experiments/harness/study/chain_maps.h"
#include "experiments/harness/study/idle_settings.h"
#include "experiments/harness/study/plan.h"
#include "experiments/harness/study/renderers.h"
#include "sim/core/call.h"
#include "sim/formats/exr.h"
#include "sim/formats/gif.h"
#include "sim/formats/png.h"

namespace glint {
namespace {

using glintsim::PictureOptions;

constexpr double kDefaultFramingMm = 0.1;

enum class Kind : std::uint8_t { kPng, kExr, kGif };
constexpr std::array kKinds = {Named<Kind>{".png", Kind::kPng}, Named<Kind>{".exr", Kind::kExr},
                               Named<Kind>{".gif", Kind::kGif}};

Bytes to_exr(std::span<const Image> panels, size_t columns) {
  Size step;
  for (const Image& panel : panels)
    step = {std::max(step.width, panel.rect().width()), std::max(step.height, panel.rect().height())};
  const Size size = {static_cast<int>(columns) * step.width, static_cast<int>(panels.size() / columns) * step.height};
  std::vector<PlanePtr> channels;
  for (int c = 0; c < 3; ++c) {
    Plane sheet(Rect::of(size), 0);
    for (size_t i = 0; i < panels.size(); ++i) {
      const Rect panel = panels[i].rect();
      for (int y = 0; y < panel.height(); ++y) {
        std::copy_n(
            panels[i].channels[c].row(panel.y0 + y), panel.width(),
            sheet.at(static_cast<int>(i % columns) * step.width, static_cast<int>(i / columns) * step.height + y));
      }
    }
    channels.push_back(share(std::move(sheet)));
  }
  return encode_exr(size, {&channels, 1});
}

void require(bool holds, std::string_view message) {
  if (!holds) throw InputError("{}", message);
}

// Linear pictures have no zoom and no tone curve.
void check_options(const PictureOptions& options, std::span<const View* const> views, bool is_linear) {
  require(options.zoom >= 1 && options.zoom <= 32, "the zoom must be from 1 to 32");
  require(!views.empty(), "name at least one stage");
  if (const auto& crop = options.crop_mm)
    require((*crop)[0] >= 0.01 && (*crop)[1] >= 0.01 && std::ranges::max(*crop) <= 1e5,
            "a crop's width and height must be from 0.01 to 100000 mm");
  if (const auto& light = options.light_deg)
    require((*light)[0] >= 0 && (*light)[0] <= 90 && std::abs((*light)[1]) <= 360,
            "the light must be from 0 to 90 degrees off the normal, at an azimuth from -360 to 360");
  require(!is_linear || options.zoom == 1, "only a PNG or a GIF is zoomed; write one of those, or remove the zoom");
  const bool has_tone = !is_linear && std::ranges::contains(views, Quantity::kLight, &View::quantity);
  require(has_tone || &find_named(tone_curves(), options.tone, "tone curve") == tone_curves().data(),
          "a tone curve is for the light in a PNG or a GIF; write one of those, or remove the tone");
}

// One for each condition and chain. Where none is named, that is the material's own, after the truth if there are
// labels.
std::vector<Cell> cells_to_show(Configuration asked, const PictureOptions& options, bool has_labels) {
  const std::vector<Scale>& usual = asked.setups[0]->condition.framings;
  require(usual.empty() || !options.light_deg, "a condition has its own lights; remove it, or the light");
  if (asked.scales.empty())
    asked.scales = {usual.empty() ? Scale{.mm_per_pixel = kDefaultFramingMm} : usual[usual.size() / 2]};
  require(asked.scales.size() == 1 && !asked.all_levels, "a picture has one level or framing; give one");
  if (asked.chains.empty() && has_labels) asked.chains = {ChainSpec::truth(), default_chain(*asked.material)};
  std::vector<RegionSpec> regions = asked.material->regions;
  if (regions.empty()) regions.push_back({asked.material->region_name(0), {}});
  const size_t region = options.region.empty() ? 0 : &find_named(regions, options.region, "region") - regions.data();
  std::vector<Cell> cells = cells_of(asked);
  std::erase_if(cells, [&](const Cell& cell) { return cell.region != region; });
  return cells;
}

// Each view of each cell is a panel.
struct Panels {
  std::vector<Cell> cells;
  std::vector<const View*> views;
  size_t count() const { return cells.size() * views.size(); }
  bool has_several_conditions() const { return cells.front().setup != cells.back().setup; }

  std::string label(size_t panel) const {
    const Cell& cell = cells[panel / views.size()];
    const std::string_view view = views[panel % views.size()]->name;
    const std::string what = view == "after"        ? ""
                             : view == "difference" ? ", difference from truth"
                                                    : fmt::format(", {}", view);
    const std::string& condition = cell.setup->condition.name;
    return fmt::format("{}{}{}\n{}, {}", cell.chain_name(), condition.empty() ? "" : ", " + condition, what,
                       describe(cell.scale),
                       cell.setup->experiments_profile ? "its own profile" : cell.setup->profile.name);
  }

  size_t columns(Size panel) const {
    if (has_several_conditions()) return views.size() * std::ranges::count(cells, cells[0].setup, &Cell::setup);
    if (cells.size() > 1 && views.size() > 1) return views.size();
    return panel.width > 2 * panel.height ? 1 : count();  // whole lids compare better one above another
  }
};

// An EXR or an array has no labels, and is read by programs, so it holds only what was asked for.
Panels read_panels(const glintsim::Request& request, const PictureOptions& options, bool is_linear,
                   const Path& file = {}) {
  const Experiment experiment =
      read_request(request, "render", {"metrics", "sweep", "expect", "published", "baseline", "plot"});
  Panels panels = {cells_to_show(only_configuration(experiment, request, "render"), options, !is_linear),
                   views_of(options.stages)};
  check_options(options, panels.views, is_linear);
  check_idle_settings(experiment, panels.cells);
  if (!file.empty() && experiment.reads(file))
    throw InputError("{} is one of the material's maps or the scene's files; choose another --out", file.string());
  return panels;
}

// Gives `take` the frames of each panel in turn.
void render_panels(const Panels& panels, const PictureOptions& options, bool animated,
                   const std::function<void(size_t panel, Image)>& take) {
  require(!animated || !panels.has_several_conditions(), "a GIF shows one condition; name one, or write a PNG");
  MapCache cache;
  const LoadedMaterial loaded(panels.cells[0].material, cache);
  const Material& blank = loaded.material();
  // A still picture of a motion is its last frame.
  const auto timed = [&](const Cell& cell, const Renderer& renderer) {
    return cell.setup->scene.motion.moves() && !animated ? renderer.at_last_frame() : renderer;
  };
  std::vector<Rect> rects;
  TexelNeeds needs(blank.size);
  for (const Cell& cell : panels.cells) {
    require(!cell.setup->moves || (!cell.scale.by_level() && std::ranges::all_of(panels.views, &View::can_move)),
            cell.setup->condition.name.empty()
                ? "a motion is shown by framing, and after the filter; choose those, or remove the motion"
                : fmt::format("the condition {} moves, and a motion is shown by framing, and after the filter; choose "
                              "those, or name other conditions",
                              cell.setup->condition.name));
    const std::array readers = {timed(cell, truth_of(loaded, cell, blank)),
                                timed(cell, renderer_of(loaded, cell, blank))};
    const Camera& camera = readers[0].camera();
    const Rect rect = rects.emplace_back(camera.mesh() ? framed_on_mesh(camera, cell.scale.screen, options.crop_mm)
                                                       : framed(camera, options.crop_mm));
    for (const Renderer& reader : readers) {
      reader.add_needs(camera.pixels() | rect, needs);  // highlights are found over the whole region
      if (cell.setup->moves && animated) reader.add_motion_needs(rect, needs);
    }
  }

  ChainMaps maps(loaded, panels.cells, needs);
  const TaskScope part(1 / static_cast<double>(panels.count()));
  const auto& light = options.light_deg;
  for (size_t panel = 0; panel < panels.count(); ++panel) {
    const Cell& cell = panels.cells[panel / panels.views.size()];
    const FramePlan plan(*cell.setup, light ? std::optional(Direction{(*light)[0], (*light)[1]}) : std::nullopt,
                         animated);
    render_view(timed(cell, renderer_of(loaded, cell, maps.of(cell), Emission::kLightsAndAccent)),
                timed(cell, truth_of(loaded, cell, maps.source(), Emission::kLightsAndAccent)),
                *panels.views[panel % panels.views.size()], plan, rects[panel / panels.views.size()],
                [&](Image frame) { take(panel, std::move(frame)); });
  }
}

std::vector<Image> render_linear(const Panels& panels, const PictureOptions& options) {
  std::vector<Image> linear;
  render_panels(panels, options, false, [&](size_t /*panel*/, Image frame) { linear.push_back(std::move(frame)); });
  return linear;
}

// Frames are held unzoomed and in 8 bits, and each sheet is laid out only as it is encoded.
Bytes draw_sheets(const Panels& panels, const PictureOptions& options, Kind kind) {
  const ToneCurve& tone = find_named(tone_curves(), options.tone, "tone curve");
  std::vector<std::vector<ByteImage>> frames(panels.count());
  render_panels(panels, options, kind == Kind::kGif, [&](size_t panel, const Image& frame) {
    frames[panel].push_back(to_display(frame, panels.views[panel % panels.views.size()]->quantity, tone));
  });
  release_spare_memory();  // the sheets cannot reuse the blocks that rendering freed
  const auto sheet = [&, columns = panels.columns(frames[0][0].size)](size_t frame) {
    std::vector<ByteImage> row;
    std::vector<std::string> labels;
    for (size_t panel = 0; panel < frames.size(); ++panel) {
      row.push_back(zoomed(std::move(frames[panel][frame]), options.zoom));
      labels.push_back(panels.label(panel));
    }
    return lay_out(row, labels, columns);
  };
  return kind == Kind::kGif ? encode_gif(frames[0].size(), sheet) : encode_png(sheet(0));
}

void write_picture(const glintsim::Request& request, const PictureOptions& options, const Path& file) {
  const Kind kind = find_named(kKinds, file.extension().string(), "kind of picture").value;
  const Panels panels = read_panels(request, options, kind == Kind::kExr, file);
  require_writable(file.parent_path());
  require_ordinary_file(file);
  within_budget("this picture", [&] {
    if (kind != Kind::kExr) return write_file(file, draw_sheets(panels, options, kind));
    const std::vector<Image> linear = render_linear(panels, options);
    write_file(file, to_exr(linear, panels.columns(linear[0].rect().size())));
  });
}

glintsim::Image render_array(const glintsim::Request& request, const PictureOptions& options) {
  const Panels panels = read_panels(request, options, true);
  require(panels.count() == 1, "an array holds one chain at one stage, under one condition; give one of each");
  Image picture;
  within_budget("this picture", [&] { picture = std::move(render_linear(panels, options)[0]); });
  const Plane* planes = picture.channels.data();
  return to_image(std::array{planes, planes + 1, planes + 2}, picture.rect());
}

}  // namespace
}  // namespace glint

namespace glintsim {

Image render(const Request& request, const PictureOptions& options, const Control& control) {
  return glint::as_call(control, [&] { return glint::render_array(request, options); });
}

void render_to_file(const Request& request, const std::string& file, const PictureOptions& options,
                    const Control& control) {
  glint::run_call(control, [&] { glint::write_picture(request, options, file); });
}

}  // namespace glintsim
