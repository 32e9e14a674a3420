#include "sim/render/threshold/highlights.h"

#include "sim/texture/plane_map.h"

namespace glint {
namespace {

// How far a sparkle must stand above the smooth surface's diffuse light, and above the rest of its light.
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

}  // namespace

Highlights::Highlights(const Shot& shot, const Camera& camera, Emission emission)
    : smooth_profile_(pixel_by_pixel(shot.profile)), shot_(shot), camera_(camera) {
  if (emission == Emission::kAccent) return;
  Filtering filtering = shot.profile.filtering;
  filtering.nearest = shot.truth;
  ground_.emplace(shot.material, filtering, shot.profile.blending, camera, shot.threshold.pigment);
  step_ = camera.flat() ? ground_->cell_pixels() : kCurvedStep;
  if (!camera.flat() || shot.scene.view.off_normal_deg != 0 ||
      !std::ranges::all_of(shot.scene.lights, &Light::is_plain))
    return;
  // From the front, no light makes a surface much brighter than one that it mirrors head on.
  constexpr float kSafety = 1.25F;
  GBuffer head_on = smooth_surface(camera.pixels().coarsened(step_));
  head_on.slack_radians->fill(head_on.rect(), kPi / 2);
  if (kSafety * brightest(limits(head_on, {})) < shot.threshold.luminance) ground_.reset();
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
      const Ground& ground = ground_.value().at(x * step_, y * step_);
      for (int axis = 0; axis < 3; ++axis) {
        for (int own = 0; own < 3; ++own)
          smooth.planes[axis](x, y) += ground.normal[own] * static_cast<float>(point->frame[own][axis]);
        smooth.planes[kAlbedo + axis](x, y) = ground.finish.colour[axis];
      }
      smooth.planes[kSurfaceRoughness](x, y) = ground.finish.roughness;
      smooth.planes[kSurfaceMetalness](x, y) = ground.finish.metalness;
      (*smooth.slack_radians)(x, y) =
          ripple_gain * ground.ripple_radians + static_cast<float>(reach_pixels * point->turn_per_pixel);
    }
  }
  return smooth;
}

Plane Highlights::limits(const GBuffer& smooth, const Light& light) const {
  const Shot shot = {shot_.material, smooth_profile_, shot_.scene, shot_.region_uv, shot_.scale};
  const Stages stages(shot, camera_);
  const Rect rect = smooth.rect();
  const LightPass pass = stages.light(smooth, light);
  return map_planes(
      rect, [](float all, float diffuse) { return kDiffuseMargin * diffuse + kSpecularMargin * (all - diffuse); },
      stages.lit(pass, 0, rect).luminance(), pass.shade(rect, LightPart::kDiffuse).luminance());
}

ThresholdMap::ThresholdMap(const Highlights& highlights, const Rect& pixels) : highlights_(highlights) {
  if (highlights.ground_) smooth_ = highlights.smooth_surface(pixels.coarsened(highlights.step_));
}

PixelThresholds ThresholdMap::under(const Light& light) const {
  PixelThresholds thresholds = {highlights_.shot_.threshold.luminance, highlights_.step_};
  if (!smooth_) return thresholds;
  Plane limits = highlights_.limits(*smooth_, light);
  if (brightest(limits) > thresholds.least) thresholds.raised = std::move(limits);
  return thresholds;
}

}  // namespace glint
