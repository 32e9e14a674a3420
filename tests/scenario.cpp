#include "tests/scenario.h"

#include "bake/chains/accent.h"
#include "bake/fit/fit.h"
#include "bake/on_demand.h"
#include "sim/scene/mesh.h"

namespace glint {
namespace {

Profile unjittered_and_unscattered() {
  Profile profile = engine();
  profile.jitter_frames = 1;
  profile.scatter.reset();
  return profile;
}

const Diffuse* diffuse(std::string_view name) { return &find_named(diffuse_models(), name, "diffuse"); }

}  // namespace

Recipe swatch(const FlakeRecipe& flakes, const Finish& pigment) {
  return {{kUnitBox, {16, 8}}, {256, 128}, pigment, true, 1, {{{{{0.31, 0.27}, {0.68, 0.74}}}, flakes}}};
}

Recipe preset_a() { return {.covers_window = true, .regions = {{.flakes = FlakeRecipe()}}}; }

Profile engine() {
  return {.lighting = {.diffuse = diffuse("burley"), .lobes = {0.966F, 1.597F}},
          .scatter = Scatter(),
          .temporal = Clamp{clamp_windows().data(), clamp_rules().data(), &pq_space()}};
}

Profile forecast() {
  Profile profile = unjittered_and_unscattered();
  profile.filtering.anisotropy = 1;
  profile.blending.encoded_normals = false;
  profile.lighting.visibility = Visibility::kSchlick;
  profile.lighting.diffuse = diffuse("lambert");
  std::get<Clamp>(profile.temporal).per_channel = false;
  return profile;
}

Profile published() {
  Profile profile = forecast();
  profile.lighting.visibility = Visibility::kNone;
  profile.lighting.diffuse = diffuse("none");
  std::get<Clamp>(profile.temporal).space = &linear_space();
  std::get<Clamp>(profile.temporal).raises = false;
  return profile;
}

Profile blinn() {
  Profile profile = unjittered_and_unscattered();
  profile.blending.fade = false;
  profile.lighting.distribution = Distribution::kBlinn;
  profile.lighting.visibility = Visibility::kQuarter;
  profile.temporal = {};
  return profile;
}

Profile coated() {
  Profile profile = engine();
  profile.blending.fade = false;
  profile.lighting.lobes = {1};
  profile.scatter.reset();
  profile.image_stages = {image_stage("coat")};
  return profile;
}

Profile minmax() {
  Profile profile = coated();
  profile.temporal = Clamp{&clamp_windows()[1], &clamp_rules()[1], &pq_space()};
  profile.image_stages = {image_stage("rcas")};
  return profile;
}

Profile fsr2(double upscale) {
  const Upscaler upscaler = {upscale};
  Profile profile = engine();
  profile.temporal = upscaler;
  profile.jitter_frames = upscaler.phases();
  profile.filtering.lod_bias = upscaler.advised_bias();
  return profile;
}

ChosenStage image_stage(std::string_view name, std::vector<float> settings) {
  const ImageStage& stage = find_named(image_stages(), name, "stage");
  for (const StageSetting& setting : stage.settings.subspan(settings.size())) settings.push_back(setting.fallback);
  return {&stage, std::move(settings)};
}

std::vector<Light> rings(const std::vector<double>& off_normal_deg, int per_ring, double turn_deg) {
  return light_rings(off_normal_deg, per_ring, turn_deg);
}

Light rig_of(std::vector<Lamp> lamps) { return {.rig = std::make_shared<const Rig>(Rig{std::move(lamps)})}; }

Lid dome() {
  constexpr int kCells = 6;
  Bytes obj = "v 0 -1 2\nv 2 -1 2\nv 1 1 2\nvt 0 0\nf 1/1 2/1 3/1\n";
  for (int row = 0; row <= kCells; ++row) {
    for (int column = 0; column <= kCells; ++column) {
      const Vec2 uv = {1.0 * column / kCells, 1.0 * row / kCells};
      const Vec2 mm = {16 * uv[0] - 8, 8 * uv[1] - 4};
      obj += fmt::format("v {} {} {}\nvt {} {}\n", mm[0], mm[1], -(mm[0] * mm[0] + mm[1] * mm[1]) / 30, uv[0], uv[1]);
      if (row == 0 || column == 0) continue;
      obj += 'f';
      for (const int back : {kCells + 2, kCells + 1, 0, 1}) {
        const int corner = row * (kCells + 1) + column - back;
        obj += fmt::format(" {}/{}", corner + 4, corner + 2);
      }
      obj += '\n';
    }
  }
  return {.form = Lid::Form::kMesh, .mesh = std::make_shared<const Mesh>(InputFile("dome.obj", obj), MeshOptions{1})};
}

Scenario::Scenario(Recipe recipe, Settings settings)
    : recipe_(std::move(recipe)),
      settings_(std::move(settings)),
      scene_{settings_.view, settings_.lid, settings_.lights, settings_.motion},
      source_{recipe_.window, recipe_.size, recipe_.pigment.maps(), settings_.decal} {
  for (const int axis : {0, 1}) source_.skin[kNormalX + axis] = MipChain::uniform(settings_.skin_normal[axis]);
  const std::vector<ChainRequest> requests = {
      {settings_.chain == "truth" ? nullptr : &find_chain(settings_.chain), true}, {}};
  const TexelNeeds needed = needs();
  baker_ = std::make_unique<Baker>(recipe_, needed, requests);
  if (recipe_.accent) source_.accent = bake_accent(*recipe_.accent, catalogue());
  std::vector<Material> materials(requests.size(), source_);
  if (settings_.baking == Baking::kOnDemand) {
    materials = bake_on_demand(*baker_, requests, source_);
  } else {
    const std::vector<Maps> baked = baker_->bake(baker_->needs(), requests);
    for (size_t i = 0; i < baked.size(); ++i) materials[i].maps = baked[i];
  }
  material_ = materials[0];
  source_ = materials[1];
  if (settings_.chain == "fitted")
    fit_levels(fit_settings(settings_.profile, settings_.fit_effort), recipe_.pigment, {}, material_);
  for (const MapRole& role : kMapRoles)
    pass_through_storage(role, settings_.storage, std::span(material_.maps).subspan(role.first, role.channel_count),
                         &needed);
}

TexelNeeds Scenario::needs() const {
  if (settings_.baking == Baking::kWhole) return TexelNeeds::everything(recipe_.size);
  TexelNeeds needs(recipe_.size);
  add_needs(Renderer(shot(source_, settings_.chain == "truth")), settings_.metrics, needs);
  if (needs_truth(settings_.metrics)) add_needs(Renderer(shot(source_, true)), settings_.metrics, needs);
  return needs;
}

Shot Scenario::shot(const Material& material, bool as_truth) const {
  const Threshold threshold =
      find_threshold(recipe_.pigment, settings_.decal, settings_.profile.lighting, scene_.lights)
          .or_given(settings_.threshold);
  return {material, settings_.profile, scene_, recipe_.regions[0].uv, settings_.scale, threshold, {}, as_truth};
}

Figures Scenario::figures(const std::vector<std::string>& metrics, const Method& method) const {
  const Renderer renderer(changed(shot(), [&](Shot& own) { own.method = method; }));
  const Renderer truth(shot(source_, true));
  const Comparands group = {{&renderer}, needs_truth(metrics) ? &truth : nullptr};
  return measure({&group, 1}, metrics)[0][0];
}

std::vector<float> values(const Plane& plane) {
  std::vector<float> all;
  for (int y = plane.rect().y0; y < plane.rect().y1; ++y)
    all.insert(all.end(), plane.row(y), plane.row(y) + plane.rect().width());
  return all;
}

}  // namespace glint
