#include "sim/render/threshold/highlights.h"

#include "sim/texture/plane_map.h"

namespace glint {
namespace {

// How far a sparkle must stand above a smooth surface's diffuse light, and above the rest of its light.
constexpr float kDiffuseMargin = 1.05F;
constexpr float kSpecularMargin = 2;
// From the front, no light makes a surface much brighter than one that it mirrors head on.
constexpr float kHeadOnSafety = 1.25F;
// Flakes that the decal fades flat are all equally bright, and would cross a sharp limit together. So limits come in
// patch by patch, each wide enough to hold a flake: a ground's on its weight's share of them, and a sheen's spread
// evenly this far either way.
constexpr float kSheenSpread = 0.25F;
constexpr double kPatchMm = 0.5;
constexpr int kFewSamplesPerSide = 3;
constexpr int kCurvedStep = 2;
// Of one pixel.
constexpr int kTruthPlacesPerSide = 3;
constexpr int kJitterPlacesPerSide = 2;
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

// The first tells whether a surface is smooth, so the truth's is filtered as a chain's is.
std::vector<Survey> survey_pixels(const Shot& shot, const Camera& camera, int samples_per_side) {
  const Filtering level_0 = {.anisotropy = 1, .lod_bias = -32, .nearest = camera.level().has_value()};
  const bool jitters = samples_per_side > kFewSamplesPerSide && shot.profile.jitter_frames > 1 && !camera.level();
  const int side = shot.truth ? (camera.flat() ? 1 : kTruthPlacesPerSide) : (jitters ? kJitterPlacesPerSide : 1);
  const auto place = [side](int step) { return ((step + side / 2) % side + 0.5) / side; };
  std::vector<Survey> surveys;
  Rect::of({side, side}).for_each([&](int x, int y) {
    const Filtering filtering = !shot.truth       ? shot.profile.filtering
                                : surveys.empty() ? level_0
                                                  : Filtering{.nearest = true};
    surveys.emplace_back(shot.material, filtering, shot.profile.blending, camera, samples_per_side,
                         Vec2{place(x), place(y)});
  });
  return surveys;
}

}  // namespace

float PixelThresholds::at(int x, int y) const {
  if (!raised) return least;
  const auto& [ground, ground_weight, sheen, step, patch_pixels] = *raised;
  const double turns = kR2Steps[0] * floor_divide(x, patch_pixels) + kR2Steps[1] * floor_divide(y, patch_pixels);
  const auto rank = static_cast<float>(turns - std::floor(turns));
  const int column = floor_divide(x, step);
  const int row = floor_divide(y, step);
  return std::max({least, rank <= ground_weight(column, row) ? ground(column, row) : 0,
                   (1 + kSheenSpread * (2 * rank - 1)) * sheen(column, row)});
}

Highlights::Highlights(const Shot& shot, const Camera& camera, Emission emission)
    : smooth_profile_(pixel_by_pixel(shot.profile)), shot_(shot), camera_(camera) {
  if (emission == Emission::kAccent) return;
  const float plain_threshold = find_threshold(shot.threshold.pigment, {}, shot.profile.lighting).luminance;
  // A rig's threshold follows its strength, so one plain light stands for it.
  least_sheen_limit_ = std::min(shot.threshold.luminance, plain_threshold) / (kHeadOnSafety * (1 + kSheenSpread));
  const Finish bare = matt(shot.threshold.pigment);
  pigment_luminance_ = peak_luminance(bare, shot.profile.lighting, shot.scene.lights[shot.scene.lights.size() / 2]);
  // A few samples tell ordinary glitter. A sheen's limit decides many pixels, and must not rest on their luck.
  for (const int samples_per_side : {kFewSamplesPerSide, Survey::kMostSamplesPerSide}) {
    surveys_ = survey_pixels(shot, camera, samples_per_side);
    most_sheen_limits_ =
        most_sheen_limits(surveys_, shot.profile.lighting, peak_luminance(bare, shot.profile.lighting, {}));
    if (brightest(most_sheen_limits_) < least_sheen_limit_) break;
  }
  const Survey& survey = surveys_[0];
  grounds_ = find_grounds(survey, shot.threshold.pigment);
  step_ = camera.flat() ? survey.cell_pixels() : kCurvedStep;
  if (!shot.threshold.by_turn)
    usual_threshold_ = find_threshold(bare, {}, shot.profile.lighting, shot.scene.lights).luminance;
  if (is_dull()) surveys_.clear();
}

// Ordinary glitter has a dim broad light too, which is no highlight. That matters only under a threshold that is set
// far below the usual one, so the limit comes in from half of the usual one.
float Highlights::faded(float sheen_limit) const { return std::min(sheen_limit, 2 * sheen_limit - usual_threshold_); }

bool Highlights::is_dull() const {
  if (shot_.truth || !camera_.flat() || shot_.scene.view.off_normal_deg != 0 ||
      !std::ranges::all_of(shot_.scene.lights, &Light::is_plain))
    return false;
  GBuffer head_on = smooth_surface(surveys_[0].cells());
  head_on.slack_radians.emplace(head_on.rect(), kPi / 2);
  return kHeadOnSafety * std::max(brightest(limits(head_on, {})), (1 + kSheenSpread) * brightest(most_sheen_limits_)) <
         shot_.threshold.luminance;
}

const Ground& Highlights::ground_of(Point block) const {
  const Point cell = surveys_[0].cell_of(block.x * step_, block.y * step_);
  return grounds_[surveys_[0].cells().index(cell.x, cell.y)];
}

GBuffer Highlights::smooth_surface(const Rect& blocks) const {
  GBuffer smooth = blank_surface(blocks, camera_);
  // Sharpening can triple the contrast that a ripple makes.
  const float ripple_gain = !shot_.truth && shot_.profile.sharpens() ? 3 : 1;
  const double reach_pixels = kReachPixels * (shot_.truth ? 1 : shot_.profile.sample_pixels());
  blocks.for_each([&](int x, int y) {
    const std::optional<SurfacePoint> point = trace_block(camera_, {x, y}, step_);
    if (!point) return;
    const Ground& ground = ground_of({x, y});
    lay_sample(ground.surface, *point, {x, y}, smooth);
    smooth.slack_radians.value()(x, y) =
        ripple_gain * ground.ripple_radians + static_cast<float>(reach_pixels * point->turn_per_pixel);
  });
  return smooth;
}

Plane Highlights::luminance(const GBuffer& surface, const Light& light, LightPart part) const {
  const Stages stages({shot_.material, smooth_profile_, shot_.scene, shot_.region_uv, shot_.scale}, camera_);
  const LightPass pass = stages.light(surface, light);
  return (part == LightPart::kAll ? stages.lit(pass, 0, surface.rect()) : pass.shade(surface.rect(), part)).luminance();
}

Plane Highlights::limits(const GBuffer& smooth, const Light& light) const {
  const auto limit = [](float all, float diffuse) {
    return kDiffuseMargin * diffuse + kSpecularMargin * (all - diffuse);
  };
  return map_planes(smooth.rect(), limit, luminance(smooth, light), luminance(smooth, light, LightPart::kDiffuse));
}

ThresholdMap::ThresholdMap(const Highlights& highlights, const Rect& pixels) : highlights_(highlights) {
  if (highlights.surveys_.empty()) return;
  const int step = highlights.step_;
  const Rect blocks = pixels.coarsened(step);
  smooth_ = highlights.smooth_surface(blocks);
  broad_.emplace(highlights.surveys_, highlights.camera_,
                 Rect{blocks.x0 * step, blocks.y0 * step, blocks.x1 * step, blocks.y1 * step},
                 highlights.most_sheen_limits_, highlights.least_sheen_limit_);
}

PixelThresholds ThresholdMap::under(const Light& light, const Image* picture) const {
  const Shot& shot = highlights_.shot_;
  const int step = highlights_.step_;
  const float least = shot.threshold.under(shot.profile.lighting, light);
  if (!smooth_ || !broad_) return {least};
  const float pigment = shot.threshold.by_turn
                            ? peak_luminance(matt(shot.threshold.pigment), shot.profile.lighting, light)
                            : highlights_.pigment_luminance_;
  const Plane broad = broad_->under([&](const GBuffer& samples) { return highlights_.luminance(samples, light); },
                                    pigment, shot.truth ? picture : nullptr);
  Plane limits = highlights_.limits(*smooth_, light);
  Plane weights(limits.rect());
  Plane sheen(limits.rect());
  sheen.rect().for_each([&](int x, int y) {
    const Point place = broad_->place_of(x * step, y * step);
    weights(x, y) = highlights_.ground_of({x, y}).weight;
    sheen(x, y) = highlights_.faded(broad(place.x, place.y));
  });
  if (std::max(brightest(limits), (1 + kSheenSpread) * brightest(sheen)) <= least) return {least};
  const int patch_pixels = std::max(1, static_cast<int>(kPatchMm / highlights_.camera_.mm_per_pixel()));
  return {least, {{std::move(limits), std::move(weights), std::move(sheen), step, patch_pixels}}};
}

}  // namespace glint
