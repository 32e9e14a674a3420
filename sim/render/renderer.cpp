#include "sim/render/renderer.h"

#include <cmath>

#include "sim/render/filtered_still.h"
#include "sim/render/motion.h"
#include "sim/render/ready_pictures.h"
#include "sim/render/threshold/highlights.h"
#include "sim/render/truth.h"

namespace glint {

Camera Shot::still_camera() const {
  if (scale.by_level()) return Camera::by_level(region_uv, material.window, material.size, scale.level);
  return Camera::by_framing(region_uv, material.window.mm_per_uv, scale.mm_per_pixel, scene.view, scene.lid,
                            scale.distance_mm);
}

struct Renderer::LazyHighlights {
  std::mutex making;
  std::optional<Highlights> highlights;
};

Image Still::picture(const Light& light, Stage stage) const {
  Image whole(rect(), 3);
  render(light, stage, Frames::kLast, [&](size_t /*frame*/, const Image& rows) {
    for (int c = 0; c < 3; ++c) whole.channels[c].paste(rows.channels[c % rows.channel_count()], rows.rect() & rect());
  });
  return whole;
}

Plane Still::total_luminance(const Light& light, Stage stage) const {
  Plane total(rect(), 0);
  Batch luminance;
  render(light, stage, Frames::kAll, [&](size_t /*frame*/, const Image& rows) {
    for_each_run(rows.rect() & rect(), [&](int x, int y, int count) {
      if (rows.channel_count() == 3) find_luminance(rows.in(x, y), count, luminance.data());
      const float* own = rows.channel_count() == 3 ? luminance.data() : rows.channels[0].at(x, y);
      std::transform(own, own + count, total.at(x, y), total.at(x, y), std::plus());
    });
  });
  return total;
}

Renderer::Renderer(const Shot& shot, Emission emission)
    : shot_(shot),
      emission_(emission),
      stages_(shot, shot.last_frame ? last_camera(shot) : shot.still_camera(), emission),
      highlights_(std::make_shared<LazyHighlights>()) {}

Renderer Renderer::within(const Shape& region_uv) const {
  Shot inner = shot_;
  inner.region_uv = region_uv;
  return Renderer(inner, emission_);
}

Renderer Renderer::in(const Scene& scene) const {
  return Renderer({shot_.material, shot_.profile, scene, shot_.region_uv, shot_.scale, shot_.threshold, shot_.method,
                   shot_.truth, shot_.region_name, shot_.shade, shot_.last_frame},
                  emission_);
}

Renderer Renderer::at_last_frame() const {
  Shot last = shot_;
  last.last_frame = true;
  return Renderer(last, emission_);
}

int Renderer::outline_reach() const {
  const Profile& profile = shot_.profile;
  return static_cast<int>(std::ceil(2 * profile.sample_pixels())) + profile.reach(ImageStage::When::kAfterFilter);
}

std::vector<Rect> Renderer::tiles(const Rect& all) const {
  if (const int side = shot_.method.tile_side; side > 0) return split_evenly(all, {side, side});
  // Large enough that the apron is a small part of a tile. Its lit rows fill whole batches.
  const Profile& profile = shot_.profile;
  const int apron = stages_.light_reach() + profile.filter_reach();
  const int side = kBatchSize * std::min(3, 1 + 4 * apron / kBatchSize);
  return split_evenly(all, {side - 2 * profile.filter_reach(), side});
}

void Renderer::add_needs(const Rect& pixels, TexelNeeds& needs) const {
  if (is_truth()) return add_truth_needs(shot_, {camera(), pixels}, needs);
  shot_.last_frame ? add_motion_needs(pixels, needs) : stages_.add_needs(pixels, needs);
}

void Renderer::add_motion_needs(const Rect& also, TexelNeeds& needs) const {
  MotionRenderer(shot_, emission_, also).add_needs(needs);
}

const Highlights& Renderer::highlights() const {
  const std::scoped_lock lock(highlights_->making);
  if (!highlights_->highlights) highlights_->highlights.emplace(shot_, camera(), emission_);
  return *highlights_->highlights;
}

std::unique_ptr<Still> Renderer::still(const Rect& pixels, const ReadyPictures* ready) const {
  if (has_one_picture()) return std::make_unique<PictureStill>(*this, pixels, ready);
  return filtered_still(stages_, pixels, [this]() -> const Highlights& { return highlights(); });
}

void Renderer::render_motion(std::span<const Light> lights, const Rect& also,
                             const std::function<void(const MovingFrame&)>& visit) const {
  MotionRenderer(shot_, emission_, also).run(lights, visit);
}

}  // namespace glint
