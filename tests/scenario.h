// Builds what the simulator takes from plain values, so that tests state only what they vary.
#pragma once

#include "bake/baker.h"
#include "sim/formats/map_writer.h"
#include "sim/metrics/metrics.h"

namespace glint {

// 16 × 8 mm with texels of 1/16 mm, all pigment, and with flakes in a region in its middle.
Recipe swatch(const FlakeRecipe& flakes = {}, const Finish& pigment = default_pigment());
// The default flakes on the left lid.
Recipe preset_a();

// As the built-in profiles of these names, which a test of the harness holds them to.
Profile engine();
Profile published();
Profile forecast();
Profile blinn();
Profile coated();
Profile minmax();
Profile fsr2(double upscale = 1.5);
ChosenStage image_stage(std::string_view name, std::vector<float> settings = {});

template <class Value, class Change>
Value changed(Value value, const Change& change) {
  change(value);
  return value;
}

inline Scale framing(double mm_per_pixel) { return {.mm_per_pixel = mm_per_pixel}; }
std::vector<Light> rings(const std::vector<double>& off_normal_deg = {10, 20, 30, 40, 50}, int per_ring = 12,
                         double turn_deg = 0);
Light rig_of(std::vector<Lamp> lamps);
// A dome of 16 × 8 mm with all of the UVs, under a small roof that hides and shades a part of it.
Lid dome();

enum class Baking : std::uint8_t { kWhole, kNeededTexels, kOnDemand };

struct Settings {
  std::string chain = "nested";  // or truth
  Profile profile = engine();
  Scale scale = {0};
  std::vector<Light> lights = rings();
  Direction view{};
  Lid lid{};
  Motion motion{};
  std::optional<float> threshold{};
  Decal decal{};
  std::array<float, 2> skin_normal{};
  Storage storage = Storage::kFloat;
  double fit_effort = 1;
  Baking baking = Baking::kWhole;
  std::vector<std::string> metrics{};  // whose texels are needed
};

// The first region of a recipe, baked with one chain.
class Scenario {
 public:
  Scenario(Recipe recipe, Settings settings);

  Shot shot() const { return shot(material_, settings_.chain == "truth"); }
  const Material& material() const { return material_; }
  const Catalogue& catalogue() const { return baker_->catalogue(); }
  Figures figures(const std::vector<std::string>& metrics, const Method& method = {}) const;
  double figure(const std::string& metric) const { return figures({metric}).at(metric); }

 private:
  Shot shot(const Material& material, bool as_truth) const;
  TexelNeeds needs() const;

  Recipe recipe_;
  Settings settings_;
  Scene scene_;
  std::unique_ptr<Baker> baker_;
  Material source_;
  Material material_;
};

// Of every pixel, row by row.
std::vector<float> values(const Plane& plane);

}  // namespace glint
