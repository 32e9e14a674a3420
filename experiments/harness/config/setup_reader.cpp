#include "experiments/harness/config/readers.h"

namespace glint {
namespace {

constexpr Range kAzimuth = {-360, 360};
constexpr size_t kMostLights = 100000;
constexpr std::array kForms = {Named<Lid::Form>{"flat", Lid::Form::kFlat},
                               Named<Lid::Form>{"cylinder", Lid::Form::kCylinder},
                               Named<Lid::Form>{"sphere", Lid::Form::kSphere}};
constexpr std::array kStorages = {Named<Storage>{"float", Storage::kFloat}, Named<Storage>{"unorm8", Storage::kUnorm8},
                                  Named<Storage>{"bc", Storage::kBlocks}};

Lid read_lid(Node& node) {
  Fields fields(Fields::shorthand(node, "shape"), "lid");
  Lid lid{fields.choice("shape", kForms).value};
  fields.number("radius_mm", lid.radius_mm, {0.1, 1e9});
  fields.finish();
  return lid;
}

std::vector<Light> read_lights(Node& node) {
  if (node.is_text()) {
    as_choice(node, std::array{Named<bool>{"environment", true}}, "light rig");
    return {Light{.from = {}, .uniform = true}};
  }
  std::vector<Light> lights;
  if (node.is_list()) {
    for (const Node& item : node.items) {
      if (!item.is_list()) item.fail("each light is [off normal, azimuth], as in lights: [[30, 0], [30, 90]]");
      lights.push_back({as_direction(item, 90)});
    }
  } else {
    Fields fields(node, "lights");
    std::vector<double> rings = {10, 20, 30, 40, 50};
    if (node.find("rings") != nullptr) {
      rings.clear();
      for (const Node* ring : fields.get("rings")->as_items()) rings.push_back(as_number(*ring, {0, 90}));
    } else {
      fields.numbers_or("rings", rings, {}, {});
    }
    int per_ring = 12;
    double turn_deg = 0;
    fields.number("per_ring", per_ring, {1, kMostLights});
    fields.number("turn", turn_deg, kAzimuth);
    fields.finish();
    if (rings.size() * per_ring <= kMostLights) lights = light_rings(rings, per_ring, turn_deg);
  }
  if (lights.empty() || lights.size() > kMostLights) node.fail("there must be from 1 to {} lights", kMostLights);
  return lights;
}

Motion read_motion(Node& node) {
  Fields fields(node, "motion");
  Motion motion;
  if (const Node* pan = node.find("pan_pixels"); pan != nullptr && pan->is_text()) {
    fields.number("pan_pixels", motion.pan_pixels[0], {-64, 64});
  } else {
    fields.numbers("pan_pixels", motion.pan_pixels, {-64, 64}, "a number, or [right, down]");
  }
  fields.number("orbit_deg", motion.orbit_deg, kAzimuth);
  fields.number("pull_back_pct", motion.pull_back_pct, {-25, 25});
  fields.number("frames", motion.frames, {1, 1000});
  fields.finish();
  if (std::abs(std::log2(1 + motion.pull_back_pct / 100)) * motion.frames > 6) {
    node.fail("this pull-back changes the scale more than 64 times; lower pull_back_pct or frames");
  }
  return motion;
}

}  // namespace

Direction as_direction(const Node& node, double most_off_normal_deg) {
  if (node.is_text()) return {as_number(node, {0, most_off_normal_deg}), 0};
  const double azimuth = as_numbers(node, 2, kAzimuth, "[off normal, azimuth], in degrees")[1];
  return {as_number(node.items.front(), {0, most_off_normal_deg}), azimuth};
}

Setup read_setup(Node& node, Inputs& /*inputs*/) {
  Fields fields(node, "an experiment");
  Setup setup;
  setup.scene.view = as_direction(fields.text_or("view", "0"), 85);
  setup.scene.lid = read_lid(fields.section("lid"));
  setup.lid_place = node.find("lid")->place();
  setup.scene.lights = read_lights(fields.section("lights"));
  Node* motion = fields.get("motion");
  setup.moves = motion != nullptr;
  if (setup.moves) setup.scene.motion = read_motion(*motion);
  setup.storage = fields.choice("storage", kStorages).value;
  if (const Node* threshold = fields.get("threshold"))
    setup.threshold = static_cast<float>(as_number(*threshold, {1e-4, 1e4}));
  fields.number("fit_effort", setup.fit_effort, {0.01, 100});
  fields.flag("skip", setup.skip);
  fields.finish();
  return setup;
}

}  // namespace glint
