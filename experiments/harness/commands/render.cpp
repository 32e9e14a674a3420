#include "experiments/harness/commands/render.h"

#include "experiments/harness/picture/views.h"
#include "sim/core/call.h"
#include "sim/core/names.h"
#include "sim/formats/exr.h"
#include "sim/formats/other_images.h"
#include "sim/formats/png.h"

namespace glint {
namespace {

enum class Kind : std::uint8_t { kPng, kExr, kGif };
constexpr std::array kKinds = {Named<Kind>{".png", Kind::kPng}, Named<Kind>{".exr", Kind::kExr},
                               Named<Kind>{".gif", Kind::kGif}};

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
