// `lights`: rings or a list of single lights, a rig of lamps, or a probe.
#include <numeric>
#include <utility>

#include "experiments/harness/config/scene/readers.h"
#include "experiments/harness/config/yaml/locate.h"
#include "sim/formats/image_file.h"
#include "sim/scene/probe.h"
#include "sim/shading/lamps.h"

namespace glint {
namespace {

constexpr size_t kMostLights = 100000;
constexpr size_t kMostLamps = 256;
constexpr Range kPlace = {-1000, 1000};
constexpr Range kShift = {-1, 1};

enum class Kind : std::uint8_t { kDirectional, kPoint, kSpot };
constexpr std::array kKinds = {Named<Kind>{"directional", Kind::kDirectional}, Named<Kind>{"point", Kind::kPoint},
                               Named<Kind>{"spot", Kind::kSpot}};
constexpr std::array kFalloffs = {Named<Beam::Falloff>{"inverse_square", Beam::Falloff::kInverseSquare},
                                  Named<Beam::Falloff>{"linear", Beam::Falloff::kLinear}};

Lamp read_lamp(Node& node) {
  const bool placed = node.find("position_m") != nullptr;
  const bool aimed = node.find("axis") != nullptr;
  Fields fields(node, "a lamp");
  Lamp lamp{as_text(fields.text_or("name", "lamp"))};
  const Kind kind = as_choice(fields.text_or("type", !placed ? "directional"
                                                     : aimed ? "spot"
                                                             : "point"),
                              kKinds, "type")
                        .value;
  if (kind != Kind::kDirectional && !placed) node.fail("this lamp needs its position_m, as in [0.3, 0.2, -1]");
  if (kind != Kind::kPoint && !aimed)
    node.fail("this lamp needs its axis, the way that it shines; [0, 0, 1] is from the camera");
  if (aimed && kind != Kind::kPoint) fields.numbers("axis", lamp.axis, kPlace, "[x, y, z]");
  if (lamp.axis == Vec3{}) node.fail("an axis of [0, 0, 0] points nowhere");
  if (kind == Kind::kDirectional) {
    fields.number("irradiance", lamp.strength, {0, 1e6});
  } else {
    double lumens = 40;
    fields.numbers("position_m", lamp.position_m, kPlace, "[x, y, z], in metres");
    fields.number("lumens", lumens, {0, 1e7});
    fields.number("radius_m", lamp.radius_m, {0.01, 1e4});
    lamp.strength = lumens / (4 * kPi);
    lamp.falloff = fields.choice("falloff", kFalloffs).value;
  }
  if (kind == Kind::kSpot) {
    Vec2& cone = lamp.cone_deg.emplace(Vec2{60, 0});
    fields.number("outer_deg", cone[0], {0.1, 360});
    fields.number("inner_deg", cone[1], {0, cone[0]});
    fields.number("softness", lamp.softness, {0.01, 100});
  }
  double gain = 1;
  fields.number("gain", gain, {0, 1e4});
  lamp.strength *= gain;
  fields.colour("colour", lamp.colour);
  fields.number("roughness_shift", lamp.roughness_shift, kShift);
  fields.flag("shadows", lamp.casts_shadows);
  fields.finish();
  return lamp;
}

// It leaves the caller to finish the fields.
Rig read_rig(Fields& fields) {
  const Node& node = fields.node();
  Rig rig;
  fields.format_version();
  as_text(fields.text_or("name", "rig"));
  fields.numbers("lid_m", rig.lid_m, kPlace, "[x, y, z], in metres");
  fields.number("turn_deg", rig.turn_deg, kAzimuth);
  fields.number("exposure", rig.exposure, {1e-4, 1e4});
  Node* lamps = fields.get("lamps");
  if (lamps == nullptr) fields.finish();
  if (lamps == nullptr || lamps->items.empty() || lamps->as_items().size() > kMostLamps)
    node.fail("a rig lists from 1 to {} `lamps`", kMostLamps);
  for (Node* lamp : lamps->as_items()) rig.lamps.push_back(read_lamp(*lamp));
  if (std::ranges::all_of(rig.beams(0), [](const Beam& beam) { return luminance(strength_at_lid(beam)) <= 0; }))
    node.fail("no lamp's light reaches the lid; check their colours, strengths, axes and radii, and lid_m");
  return rig;
}

Rig read_named_rig(Node& node, Inputs& inputs) {
  const Node mapping = load_document(node, "lights", inputs);
  inputs.remember(node, mapping);
  replace(node, mapping);
  Fields fields(node, "a rig");
  Rig rig = read_rig(fields);
  fields.finish();
  return rig;
}

Probe read_probe(const InputFile& file) {
  const RasterInfo info = probe_image(file);
  if (!info.is_float || info.size.width != 2 * info.size.height) {
    throw InputError("{}: a probe is a latitude-longitude EXR of linear light, twice as wide as it is high",
                     file.path().string());
  }
  const RasterLevel image = read_image(file, {true, true, true, false}).levels[0];
  double total = 0;
  for (const auto& plane : std::span(image).first(3)) {
    for (int y = 0; plane && y < info.size.height; ++y)
      total = std::accumulate(plane->row(y), plane->row(y) + info.size.width, total);
  }
  if (!image[0] || !image[1] || !image[2] || !std::isfinite(total) || total <= 0)
    throw InputError("{}: a probe needs red, green and blue that are finite, and not all black", file.path().string());
  return Probe(std::array<PlanePtr, 3>{image[0], image[1], image[2]}, file.hash());
}

// The subject is turned evenly, through a span or all the way round.
std::vector<Light> read_turns(Fields& fields, Light light, int turns, double span_deg) {
  double middle_deg = 0;
  fields.number("turns", turns, {1, 3600});
  fields.number("span_deg", span_deg, {0, 360});
  fields.number("turn", middle_deg, kAzimuth);
  std::vector<Light> lights;
  for (int turn = 0; turn < turns; ++turn) {
    light.yaw_deg = middle_deg + span_deg * (span_deg == 360 ? 1.0 * turn / turns : (turn + 0.5) / turns - 0.5);
    lights.push_back(light);
  }
  return lights;
}

std::vector<Light> read_rings(Fields& fields) {
  std::vector<double> rings = {10, 20, 30, 40, 50};
  if (fields.node().find("rings") != nullptr) {
    rings.clear();
    for (const Node* ring : fields.get("rings")->as_items()) rings.push_back(as_number(*ring, {0, 90}));
  } else {
    fields.numbers_or("rings", rings, {}, {});
  }
  int per_ring = 12;
  double turn_deg = 0;
  fields.number("per_ring", per_ring, {1, kMostLights});
  fields.number("turn", turn_deg, kAzimuth);
  return rings.size() * per_ring <= kMostLights ? light_rings(rings, per_ring, turn_deg) : std::vector<Light>();
}

std::vector<Light> read_mapping(Node& node, Inputs& inputs) {
  Fields fields(Fields::shorthand(node, names_an_image(node.text) ? "probe" : "rig"), "lights");
  std::vector<Light> lights;
  Light light;
  if (const Node* probe = fields.get("probe")) {
    const InputFile& file = *inputs.files(*probe)[0];
    light.probe =
        probe->blame([&] { return inputs.shared<Probe>(file, std::monostate(), [&] { return read_probe(file); }); });
    lights = read_turns(fields, light, 12, 360);
  } else if (Node* rig = fields.get("rig"); rig != nullptr || node.find("lamps") != nullptr) {
    light.rig = std::make_shared<const Rig>(rig != nullptr ? read_named_rig(*rig, inputs) : read_rig(fields));
    lights = read_turns(fields, light, 15, 90);
  } else {
    lights = read_rings(fields);
  }
  if (const Node* shift = fields.get("roughness_shift")) {
    for (Light& own : lights) own.roughness_shift = static_cast<float>(as_number(*shift, kShift));
  }
  fields.finish();
  return lights;
}

}  // namespace

std::vector<Light> read_lights(Node& node, Inputs& inputs) {
  if (node.is_text() && fold_name(node.text) == "environment") return {Light{.from = {}, .uniform = true}};
  std::vector<Light> lights;
  if (!node.is_list()) lights = read_mapping(node, inputs);
  for (auto item = node.items.begin(); node.is_list() && item != node.items.end(); ++item) {
    if (!item->is_list()) item->fail("each light is [off normal, azimuth], as in lights: [[30, 0], [30, 90]]");
    lights.push_back({as_direction(*item, 90)});
  }
  if (lights.empty() || lights.size() > kMostLights) node.fail("there must be from 1 to {} lights", kMostLights);
  return lights;
}

}  // namespace glint
