#include <fmt/ranges.h>

#include "experiments/harness/config/scene/readers.h"
#include "sim/scene/mesh.h"

namespace glint {
namespace {

constexpr std::array kForms = {Named<Lid::Form>{"flat", Lid::Form::kFlat},
                               Named<Lid::Form>{"cylinder", Lid::Form::kCylinder},
                               Named<Lid::Form>{"sphere", Lid::Form::kSphere}};
constexpr std::array kStorages = {Named<Storage>{"float", Storage::kFloat}, Named<Storage>{"unorm8", Storage::kUnorm8},
                                  Named<Storage>{"bc", Storage::kBlocks}};

constexpr std::array kUnitsMm = {Named<double>{"m", 1000}, Named<double>{"cm", 10}, Named<double>{"mm", 1},
                                 Named<double>{"in", 25.4}};

Lid read_mesh(Node& node, Inputs& inputs) {
  Fields fields(Fields::shorthand(node, "mesh"), "a lid that is a mesh");
  Lid lid{Lid::Form::kMesh};
  const Node& reference = *fields.get("mesh");
  MeshOptions options;
  if (const Node* unit = fields.get("unit"))
    options.mm_per_unit =
        is_number(*unit) ? 1000 * as_number(*unit, {1e-6, 1e3}) : as_choice(*unit, kUnitsMm, "unit").value;
  if (const Node* part = fields.get("part")) options.part = as_text(*part);
  if (node.find("facing") != nullptr) fields.numbers("facing", lid.facing.emplace(), {-1000, 1000}, "[x, y, z]");
  if (lid.facing == Vec3{}) node.fail("a facing of [0, 0, 0] points nowhere");
  fields.finish();
  const InputFile& file = *inputs.files(reference)[0];
  lid.mesh = reference.blame([&] { return inputs.shared<Mesh>(file, options, [&] { return Mesh(file, options); }); });
  return lid;
}

Lid read_lid(Node& node, Inputs& inputs) {
  if (node.find("mesh") != nullptr || Path(node.text).has_extension()) return read_mesh(node, inputs);
  if (const Node* unit = node.find("unit")) unit->fail("a unit needs a mesh; give that as --mesh, or `mesh`");
  Fields fields(Fields::shorthand(node, "shape"), "lid");
  Lid lid{fields.choice("shape", kForms).value};
  fields.number("radius_mm", lid.radius_mm, {0.1, 1e9});
  fields.finish();
  return lid;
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

Scale as_level(const Node& node) { return {as_whole(node, {0, 14})}; }

Scale as_framing(const Node& node) { return {.mm_per_pixel = as_number(node, {0.005, 100})}; }

std::vector<Scale> read_cameras(Node& node, bool in_perspective) {
  Fields fields(node, "camera");
  const auto values = [&](std::string_view key, const char* fallback, Range range) {
    std::vector<double> list;
    for (const Node* item : fields.text_or(key, fallback).as_items()) list.push_back(as_number(*item, range));
    if (list.empty() || list.size() > 100) node.fail("{} takes from 1 to 100 values", key);
    return list;
  };
  const std::vector<double> rows = values("rows", "1080", {16, 8640});
  const std::vector<double> fields_of_view_deg = values("fov_deg", "15", {0.1, 120});
  const std::vector<double> distances_m = values("distance_m", "1.2", {0.02, 100});
  fields.finish();
  std::vector<Scale> scales;
  for (const double high : rows) {
    for (const double fov_deg : fields_of_view_deg) {
      for (const double distance_m : distances_m) {
        // A framing is also its column's heading, so it has few digits.
        const std::string mm = fmt::format("{:.4g}", 2000 * distance_m * std::tan(radians(fov_deg / 2)) / high);
        Scale scale = as_framing(node.derived(Node::Kind::kText, mm));
        scale.distance_mm = 1000 * distance_m;
        scale.screen = {static_cast<int>(high * 16 / 9), static_cast<int>(high)};
        // Twice the rows at twice the distance is the same framing.
        const auto sees_the_same = [&](const Scale& other) {
          return other.mm_per_pixel == scale.mm_per_pixel &&
                 (!in_perspective || other.distance_mm == scale.distance_mm);
        };
        if (std::ranges::none_of(scales, sees_the_same)) scales.push_back(scale);
      }
    }
  }
  return scales;
}

void read_seeing(const Node* view, Node* lights, Node* motion, Inputs& inputs, Setup& setup) {
  if (view != nullptr) setup.scene.view = as_direction(*view, 85);
  if (lights != nullptr) setup.scene.lights = read_lights(*lights, inputs);
  setup.scene.lid.stands_upright = setup.scene.lights[0].has_vertical();
  if (motion != nullptr) setup.scene.motion = read_motion(*motion);
  setup.moves = setup.moves || motion != nullptr;
}

Setup read_setup(Fields& fields, Inputs& inputs) {
  Setup setup;
  const Node& view = fields.text_or("view", "0");
  setup.scene.lid = read_lid(fields.section("lid"), inputs);
  Node& lights = fields.section("lights");
  read_seeing(&view, &lights, fields.get("motion"), inputs, setup);
  setup.storage = fields.choice("storage", kStorages).value;
  if (const Node* threshold = fields.get("threshold"))
    setup.threshold = static_cast<float>(as_number(*threshold, {1e-4, 1e4}));
  fields.number("fit_effort", setup.fit_effort, {0.01, 100});
  fields.flag("skip", setup.skip);
  return setup;
}

}  // namespace glint
