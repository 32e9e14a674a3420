#include "sim/render/threshold/highlights.h"

#include "sim/render/threshold/broad_light.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

// How far a sparkle must stand above a smooth surface's diffuse light, and above any other light about it.
constexpr float kDiffuseMargin = 1.05F;
constexpr float kSpecularMargin = 2;
constexpr int kCurvedStep = 2;
// Jitter, the filter's window and the step all let a pixel see normals that are this many pixels away.
constexpr double kReachPixels = 2.5;

float brightest(const Plane& plane) {
  float most = 0;
  for (int y = plane.rect().y0; y < plane.rect().y1; ++y)
    most = std::max(most, *std::max_element(plane.row(y), plane.row(y) + plane.rect().width()));
  return most;
}

Profile pixel_by_pixel(Profile profile) {
  profile.keep_lighting_only();
  profile.scatter.reset();
  return profile;
}

// The middle of a block, or failing that any of its pixels that sees the lid.
std::optional<SurfacePoint> trace_block(const Camera& camera, int x, int y, int step) {
  std::optional<SurfacePoint> point = camera.trace({(x + 0.5) * step, (y + 0.5) * step});
  for (int corner = 0; !point && corner < 4; ++corner)
    point = camera.trace({x * step + 0.5 + (corner & 1) * (step - 1), y * step + 0.5 + (corner >> 1) * (step - 1)});
  return point;
}

// Turns a normal from the point's tangent space into the world's axes.
void set_normal(const float* normal, const SurfacePoint& point, Point at, GBuffer& surface) {
  for (int axis = 0; axis < 3; ++axis) {
    float sum = 0;
    for (int own = 0; own < 3; ++own) sum += normal[own] * static_cast<float>(point.frame[own][axis]);
    surface.planes[axis](at.x, at.y) = sum;
  }
}

}  // namespace

Highlights::Highlights(const Shot& shot, const Camera& camera, Emission emission)
    : smooth_profile_(pixel_by_pixel(shot.profile)), shot_(shot), camera_(camera) {
  if (emission == Emission::kAccent) return;
  Filtering filtering = shot.profile.filtering;
  filtering.nearest = shot.truth;
  const Survey& survey = survey_.emplace(shot.material, filtering, shot.profile.blending, camera);
  grounds_ = find_grounds(survey, shot.threshold.pigment);
  step_ = camera.flat() ? survey.cell_pixels() : kCurvedStep;
  if (is_dull()) survey_.reset();
}

// From the front, no light makes a surface much brighter than one that it mirrors head on.
bool Highlights::is_dull() const {
  if (shot_.truth || !camera_.flat() || shot_.scene.view.off_normal_deg != 0 ||
      !std::ranges::all_of(shot_.scene.lights, &Light::is_plain))
    return false;
  constexpr float kSafety = 1.25F;
  const auto head_on = [](GBuffer surface) {
    surface.slack_radians.emplace(surface.rect(), kPi / 2);
    return surface;
  };
  const Rect& cells = survey_.value().cells();
  return kSafety * std::max(brightest(limits(head_on(smooth_surface(cells)), {})),
                            kSpecularMargin * brightest(broad_light(head_on(sampled_surface(cells)), cells, {}))) <
         shot_.threshold.luminance;
}

GBuffer Highlights::smooth_surface(const Rect& blocks) const {
  GBuffer smooth = GBuffer::over(blocks, camera_);
  smooth.slack_radians.emplace(blocks, 0.F);
  // Sharpening can triple the contrast that a ripple makes.
  const float ripple_gain = !shot_.truth && shot_.profile.sharpens() ? 3 : 1;
  const double reach_pixels = kReachPixels * (shot_.truth ? 1 : shot_.profile.sample_pixels());
  for (int y = blocks.y0; y < blocks.y1; ++y) {
    for (int x = blocks.x0; x < blocks.x1; ++x) {
      const std::optional<SurfacePoint> point = trace_block(camera_, x, y, step_);
      smooth.set_geometry(x, y, point);
      for (Plane& plane : smooth.planes) plane(x, y) = 0;
      if (!point) continue;
      const Point cell = survey_.value().cell_of(x * step_, y * step_);
      const Ground& ground = grounds_[survey_.value().cells().index(cell.x, cell.y)];
      set_normal(ground.normal.data(), *point, {x, y}, smooth);
      for (int c = 0; c < 3; ++c) smooth.planes[kAlbedo + c](x, y) = ground.finish.colour[c];
      smooth.planes[kSurfaceRoughness](x, y) = ground.finish.roughness;
      smooth.planes[kSurfaceMetalness](x, y) = ground.finish.metalness;
      (*smooth.slack_radians)(x, y) =
          ripple_gain * ground.ripple_radians + static_cast<float>(reach_pixels * point->turn_per_pixel);
    }
  }
  return smooth;
}

GBuffer Highlights::sampled_surface(const Rect& cells) const {
  constexpr int kSamples = Survey::kCellSamples;
  GBuffer sampled = GBuffer::over({cells.x0 * kSamples, cells.y0, cells.x1 * kSamples, cells.y1}, camera_);
  cells.for_each([&](int x, int y) {
    const Survey::Cell& cell = survey_.value().at(x, y);
    for (int i = 0; i < kSamples; ++i) {
      const Point at = {x * kSamples + i, y};
      const std::optional<SurfacePoint> point =
          i < cell.count ? camera_.trace({cell.pixels[i].x + 0.5, cell.pixels[i].y + 0.5}) : std::nullopt;
      sampled.set_geometry(at.x, at.y, point);
      for (int channel = 0; channel < kSurfaceChannelCount; ++channel)
        sampled.planes[channel](at.x, at.y) = point ? cell.samples[i][channel] : 0;
      if (point) set_normal(cell.samples[i].data(), *point, at, sampled);
    }
  });
  return sampled;
}

std::pair<Plane, Plane> Highlights::luminance(const GBuffer& surface, const Light& light) const {
  const Stages stages({shot_.material, smooth_profile_, shot_.scene, shot_.region_uv, shot_.scale}, camera_);
  const LightPass pass = stages.light(surface, light);
  return {stages.lit(pass, 0, surface.rect()).luminance(), pass.shade(surface.rect(), LightPart::kDiffuse).luminance()};
}

Plane Highlights::limits(const GBuffer& smooth, const Light& light) const {
  const auto limit = [](float all, float diffuse) {
    return kDiffuseMargin * diffuse + kSpecularMargin * (all - diffuse);
  };
  const auto [all, diffuse] = luminance(smooth, light);
  return map_planes(smooth.rect(), limit, all, diffuse);
}

Plane Highlights::broad_light(const GBuffer& sampled, const Rect& cells, const Light& light) const {
  const Plane lit = luminance(sampled, light).first;
  return find_broad_light(survey_.value(), cells,
                          [&](Point cell, int sample) { return lit(cell.x * Survey::kCellSamples + sample, cell.y); });
}

ThresholdMap::ThresholdMap(const Highlights& highlights, const Rect& pixels) : highlights_(highlights) {
  if (!highlights.survey_) return;
  const Survey& survey = *highlights.survey_;
  const int step = highlights.step_;
  const Rect blocks = pixels.coarsened(step);
  const Point first = survey.cell_of(blocks.x0 * step, blocks.y0 * step);
  const Point last = survey.cell_of((blocks.x1 - 1) * step, (blocks.y1 - 1) * step);
  cells_ = {first.x, first.y, last.x + 1, last.y + 1};
  smooth_ = highlights.smooth_surface(blocks);
  if (!highlights.shot_.truth) sampled_ = highlights.sampled_surface(survey.cells_of(survey.areas_over(cells_)));
}

Rect ThresholdMap::reach() const {
  const std::optional<Survey>& survey = highlights_.survey_;
  return survey ? survey->pixels_of(survey->cells_of(survey->areas_over(cells_))) : Rect();
}

PixelThresholds ThresholdMap::under(const Light& light, const Image* picture) const {
  const Shot& shot = highlights_.shot_;
  const int step = highlights_.step_;
  PixelThresholds thresholds = {shot.threshold.under(shot.profile.lighting, light), step};
  if (!smooth_) return thresholds;
  const Survey& survey = highlights_.survey_.value();
  const auto pictured = [&](Point cell, int sample) {
    const auto [x, y] = survey.at(cell.x, cell.y).pixels[sample];
    const RgbIn colour = picture->in(x, y);
    return luminance({*colour[0], *colour[1], *colour[2]});
  };
  const Plane broad =
      sampled_ ? highlights_.broad_light(*sampled_, cells_, light) : find_broad_light(survey, cells_, pictured);
  Plane limits = highlights_.limits(*smooth_, light);
  limits.rect().for_each([&](int x, int y) {
    const Point cell = survey.cell_of(x * step, y * step);
    limits(x, y) = std::max(limits(x, y), kSpecularMargin * broad(cell.x, cell.y));
  });
  if (brightest(limits) > thresholds.least) thresholds.raised = std::move(limits);
  return thresholds;
}

}  // namespace glint
