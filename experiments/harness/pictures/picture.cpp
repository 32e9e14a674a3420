#include "experiments/harness/pictures/picture.h"

#include "experiments/harness/pictures/display.h"
#include "experiments/harness/running/job.h"
#include "sim/formats/exr.h"
#include "sim/formats/image_module.h"
#include "sim/pipeline/gbuffer.h"
#include "sim/pipeline/motion.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

constexpr Direction kDefaultLight = {30, 30};
constexpr int kSweepFrames = 36;
constexpr Vec2 kSwatchMm = {24, 12};
constexpr double kBytesPerPixelAndFrame = 24 * sizeof(float);

enum class Kind : std::uint8_t { kPng, kExr, kGif };
constexpr std::array kKinds = {Named<Kind>{".png", Kind::kPng}, Named<Kind>{".exr", Kind::kExr},
                               Named<Kind>{".gif", Kind::kGif}};

Rect framed(const Camera& camera, const std::optional<Vec2>& crop_mm) {
  const Rect all = camera.pixels();
  if (!crop_mm) return all;
  const auto pixels = [&](int axis, int most) {
    return std::clamp(static_cast<int>((*crop_mm)[axis] / camera.mm_per_pixel()), 1, most);
  };
  const Size size = {pixels(0, all.width()), pixels(1, all.height())};
  const int left = all.x0 + (all.width() - size.width) / 2;
  const int top = all.y0 + (all.height() - size.height) / 2;
  return {left, top, left + size.width, top + size.height};
}

Light light_of(const Scene& scene, const std::optional<Direction>& chosen) {
  return {chosen.value_or(kDefaultLight), !chosen && scene.lights[0].uniform};
}

std::vector<const View*> views_of(std::span<const std::string> stages) {
  std::vector<const View*> chosen;
  for (const std::string& stage : stages) {
    const bool gbuffer = fold_name(stage) == "gbuffer";
    for (const std::string& name :
         gbuffer ? std::vector<std::string>{"normal", "albedo", "roughness", "metalness"} : std::vector{stage}) {
      chosen.push_back(&find_named(views(), name, "stage"));
    }
  }
  return chosen;
}

std::string to_exr(std::span<const Image> panels, size_t columns) {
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

// The cells of one region under the first profile.
std::vector<Cell> cells_of(const Job& job, size_t region) {
  std::vector<Cell> cells;
  std::ranges::copy_if(job.cells(), std::back_inserter(cells),
                       [&](const Cell& cell) { return cell.condition == 0 && cell.region == region; });
  return cells;
}

}  // namespace

std::string render_picture(const Experiment& experiment, const PictureOptions& options, const Path& file,
                           const MemoryBudget& budget) {
  const Kind kind = find_named(kKinds, file.extension().string(), "kind of picture").value;
  const std::vector<const View*> stages = views_of(options.stages);
  MapCache cache;
  const Job job(experiment, 0, cache, budget);
  if (job.reads(file)) throw InputError("{} is one of the material's maps; choose another --out", file.string());
  const std::vector<Region>& regions = job.subject().regions();
  const size_t region = options.region.empty() ? 0 : &find_named(regions, options.region, "region") - regions.data();
  const std::vector<Cell> cells = cells_of(job, region);
  const Shot blank = job.shot(cells[0], job.subject().material());
  const Rect rect = framed(blank.camera(), options.crop_mm);
  const bool moves = job.conditions()[0].setup.moves;
  if (moves && (kind != Kind::kGif || blank.scale.by_level() || stages != std::vector{views().data()})) {
    throw InputError("a motion is shown by framing, after the filter, as a GIF; choose those, or remove the motion");
  }
  const int frame_count = moves ? blank.scene.motion.frames : kind == Kind::kGif ? kSweepFrames : 1;
  TexelNeeds needs(blank.material.size);
  blank.add_needs(blank.camera(), rect, needs);
  if (moves) MotionPlan(blank, rect).add_needs(needs);
  const auto pixels = static_cast<double>(rect.grown(blank.apron(blank.camera())).area());
  const double sheet_bytes = pixels * static_cast<double>(cells.size() * stages.size()) *
                             (24 + 6.0 * frame_count * options.zoom * options.zoom);
  budget.require(job.bake_bytes(needs) + pixels * static_cast<double>(blank.jitter().size()) * kBytesPerPixelAndFrame +
                     sheet_bytes,
                 "this picture");
  const Baked baked = job.bake(needs);

  const Light light = light_of(blank.scene, options.light);
  std::vector<std::string> labels;
  std::vector<Image> linear;
  std::vector<std::vector<ByteImage>> panels(frame_count);
  for (const Cell& cell : cells) {
    const Shot shot = job.shot(cell, baked.materials[cell.choice]);
    const std::vector<GBuffer> cycle = moves ? std::vector<GBuffer>() : render_cycle(shot, shot.camera(), rect);
    for (const View* view : stages) {
      const std::string_view chain = job.subject().chain_name(job.choices()[cell.choice], region);
      labels.push_back(stages.size() > 1 ? fmt::format("{}: {}", chain, view->name) : std::string(chain));
      if (kind == Kind::kExr) {
        linear.push_back(view->render(shot, cycle, light, rect));
      } else if (moves) {
        MotionPlan(shot, rect).run({&light, 1}, true, [&](size_t /*light*/, int frame, const LitFrame& shown) {
          panels[frame - 1].push_back(to_display(as_rgb(shown.image, rect), *view, options.zoom));
        });
      } else {
        parallel_for(frame_count, [&](size_t frame) {
          Light turned = light;
          turned.from.azimuth_deg += 360.0 * static_cast<double>(frame) / frame_count;
          panels[frame].push_back(to_display(view->render(shot, cycle, turned, rect), *view, options.zoom));
        });
      }
    }
  }
  const bool wide = rect.width() > 2 * rect.height();  // a whole lid: its panels compare better one above another
  const size_t columns = cells.size() > 1 && stages.size() > 1 ? stages.size() : wide ? 1 : labels.size();
  if (kind == Kind::kExr) return to_exr(linear, columns);
  std::vector<ByteImage> frames(frame_count);
  std::ranges::transform(panels, frames.begin(),
                         [&](const std::vector<ByteImage>& frame) { return lay_out(frame, labels, columns); });
  return kind == Kind::kGif ? image_module().encode_gif(frames) : image_module().encode_png(frames[0]);
}

Swatches render_swatches(const Experiment& experiment, const MemoryBudget& budget) {
  MapCache cache;
  const Job job(experiment, 0, cache, budget);
  const std::vector<Cell> cells = cells_of(job, 0);
  Swatches swatches;
  swatches.caption = fmt::format(
      "The middle {} × {} mm of {}, region {}, under {}, after the temporal filter; the first seed and swept values.",
      kSwatchMm[0], kSwatchMm[1], job.subject().spec().name, job.subject().regions()[0].name,
      job.conditions()[0].profile.name);
  for (const ChainChoice& choice : job.choices()) swatches.chains.emplace_back(job.subject().chain_name(choice, 0));
  TexelNeeds needs(job.subject().material().size);
  std::vector<size_t> row_of_cell;
  for (const Cell& cell : cells) {
    const Shot shot = job.shot(cell, job.subject().material());
    shot.add_needs(shot.camera(), framed(shot.camera(), kSwatchMm), needs);
    const std::string scale = describe(cell.scale);
    row_of_cell.push_back(std::ranges::find(swatches.rows, scale, [](const auto& row) { return row.first; }) -
                          swatches.rows.begin());
    if (row_of_cell.back() == swatches.rows.size()) swatches.rows.emplace_back(scale, swatches.chains.size());
  }
  const Baked baked = job.bake(needs);
  parallel_for(cells.size(), [&](size_t i) {
    const Shot shot = job.shot(cells[i], baked.materials[cells[i].choice]);
    const Rect rect = framed(shot.camera(), kSwatchMm);
    const Image image =
        views()[0].render(shot, render_cycle(shot, shot.camera(), rect), light_of(shot.scene, {}), rect);
    swatches.rows[row_of_cell[i]].second[cells[i].choice] = image_module().encode_png(to_display(image, views()[0], 1));
  });
  return swatches;
}

}  // namespace glintsim
