#include "experiments/harness/config/scene/readers.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/override.h"
#include "experiments/harness/config/yaml/yaml.h"

namespace glint {
namespace {

constexpr std::array kNormalBlends = {Named<bool>{"encoded", true}, Named<bool>{"unit", false}};
constexpr std::array kFilteredChannels = {Named<bool>{"rgb", true}, Named<bool>{"luminance", false}};

Node load_with_bases(const Node& reference, Inputs& inputs, int depth) {
  constexpr int kMostBases = 16;
  if (depth > kMostBases) reference.fail("this profile is its own base; name another");
  Node profile = load_document(reference, "profiles", inputs);
  const Node* base = profile.find("base");
  if (base != nullptr && is_off(*base)) return profile;
  if (profile.find("name") == nullptr) profile.put("name", profile.derived(Node::Kind::kText, "custom"));
  if (base == nullptr) return profile;
  Node merged = load_with_bases(*base, inputs, depth + 1);
  profile.erase("base");
  merge_into(merged, profile);
  return merged;
}

// The settings of a stage that is on: a mapping, or true for its defaults.
Node* optional_stage(Fields& fields, std::string_view key) {
  Node& node = fields.text_or(key, "none");
  if (is_off(node)) return nullptr;
  if (node.is_text() && as_flag(node)) node = node.derived(Node::Kind::kMap);
  return &node;
}

void read_specular(Node& node, Lighting& lighting) {
  Fields fields(node, "specular");
  lighting.distribution = fields.choice("distribution", kDistributions).value;
  lighting.visibility = fields.choice("visibility", kVisibilities).value;
  Node& lobes = fields.text_or("lobes", "1");
  for (const Node* lobe : lobes.as_items()) lighting.lobes.push_back(static_cast<float>(as_number(*lobe, {0.1, 4})));
  if (lighting.lobes.empty()) lobes.fail("lobes is empty; give at least one factor on the roughness, as in [1]");
  fields.number("lobe_mix", lighting.lobe_mix, kUnitRange);
  fields.finish();
}

Scatter read_scatter(Node& node) {
  Fields fields(node, "scatter");
  Scatter scatter;
  fields.number("size_mm", scatter.size_mm, {0, 10});
  Vec3 falloff = {255, 178, 165};
  fields.numbers("falloff", falloff, {0, 255}, "[red, green, blue], each from 0 to 255");
  std::ranges::transform(falloff, scatter.falloff.begin(),
                         [](double code) { return srgb_to_linear(static_cast<float>(code / 255)); });
  fields.number("taps", scatter.taps, {1, 1000});
  if (scatter.taps != 11 && scatter.taps != 17 && scatter.taps != 25)
    node.find("taps")->fail("taps must be 11, 17 or 25, as the game's quality settings have them");
  fields.flag("metal_lends", scatter.metal_lends);
  fields.finish();
  return scatter;
}

Clamp read_temporal(Node& node) {
  Fields fields(node, "temporal");
  Clamp filter;
  filter.window = &fields.choice("window", clamp_windows());
  filter.rule = &fields.choice("clamp", clamp_rules());
  fields.number("sigmas", filter.sigmas, {0, 10});
  filter.space = &as_choice(fields.text_or("space", "pq"), colour_spaces(), "space");
  filter.per_channel = fields.choice("channels", kFilteredChannels).value;
  fields.number("blend", filter.blend, {0.001, 1});
  fields.flag("raises", filter.raises);
  fields.finish();
  return filter;
}

std::optional<Upscaler> read_upscaler(Fields& fields) {
  const Node& kind = fields.text_or("upscaler", "none");
  if (is_off(kind)) {
    for (const char* key : {"upscale", "sharpness"}) {
      if (const Node* node = fields.get(key))
        node->fail(
            "{} is a setting of fsr2 alone, and this profile has no upscaler; write it in a profile of its own, as in "
            "{{base: fsr2, upscale: 2}}",
            key);
    }
    return std::nullopt;
  }
  as_choice(kind, std::array{Named<bool>{"fsr2", true}}, "upscaler");
  Upscaler upscaler;
  fields.number("upscale", upscaler.upscale, {1, 3});
  if (const Node& sharpness = fields.text_or("sharpness", "none"); is_number(sharpness) || !is_off(sharpness))
    upscaler.sharpness = static_cast<float>(as_number(sharpness, kUnitRange));
  return upscaler;
}

ChosenStage read_image_stage(Node& node, const ImageStage& stage) {
  Fields fields(node, stage.name);
  ChosenStage chosen{&stage, {}};
  for (const StageSetting& setting : stage.settings) {
    fields.number(setting.name, chosen.settings.emplace_back(setting.fallback), {setting.least, setting.most});
  }
  fields.finish();
  return chosen;
}

}  // namespace

Node load_profile_changes(const Node& reference, Inputs& inputs) { return load_with_bases(reference, inputs, 0); }

Node load_profile(const Node& reference, Inputs& inputs) {
  Node changes = load_profile_changes(reference, inputs);
  if (changes.find("base") != nullptr) return changes;
  const Source built_in = {.name = "the default base", .has_lines = false, .built_in = true};
  Node profile = load_document(parse_yaml("engine", built_in), "profiles", inputs);
  merge_into(profile, changes);
  return profile;
}

Profile read_profile(Node& node) {
  Fields fields(node, "a profile");
  Profile profile;
  fields.format_version();
  fields.get("base");
  profile.name = as_text(fields.text_or("name", "custom"));
  fields.number("anisotropy", profile.filtering.anisotropy, {1, 16});
  const std::optional<Upscaler> upscaler = read_upscaler(fields);
  if (fold_name(fields.text_or("lod_bias", "0").text) == "advised") {
    profile.filtering.lod_bias = upscaler ? upscaler->advised_bias() : 0;
  } else {
    profile.filtering.lod_bias = static_cast<float>(as_number(*node.find("lod_bias"), {-4, 4}));
  }
  fields.flag("coarse_shading", profile.coarse_shading);
  fields.number("dropped_mips", profile.filtering.dropped_mips, {0, 14});
  fields.number("jitter_frames", profile.jitter_frames, {1, kMostJitterFrames});
  profile.blending.encoded_normals = fields.choice("normal_blend", kNormalBlends).value;
  fields.flag("fade", profile.blending.fade);
  fields.number("gbuffer_bits", profile.blending.gbuffer_bits, {0, 16});
  read_specular(fields.section("specular"), profile.lighting);
  profile.lighting.diffuse = &fields.choice("diffuse", diffuse_models());
  fields.number("exposure", profile.lighting.exposure, {0.001, 100});
  fields.number("nits", profile.nits, {1, 10000});
  if (Node* scatter = optional_stage(fields, "scatter")) profile.scatter = read_scatter(*scatter);
  if (Node* temporal = optional_stage(fields, "temporal")) profile.temporal = read_temporal(*temporal);
  if (upscaler) {
    if (profile.clamp() != nullptr) {
      const Node& temporal = *node.find("temporal");
      const auto given = std::ranges::find_if(temporal.items, &Node::is_setting);
      if (given != temporal.items.end())
        given->fail("the profile {} has an upscaler in place of the temporal filter; set this in a profile without one",
                    profile.name);
      node.find("upscaler")
          ->fail("an upscaler takes the place of the temporal filter; use the profile fsr2 as the base");
    }
    profile.temporal = *upscaler;
    profile.jitter_frames = upscaler->phases();
  }
  for (const ImageStage& stage : image_stages()) {
    if (Node* settings = optional_stage(fields, stage.name))
      profile.image_stages.push_back(read_image_stage(*settings, stage));
  }
  fields.finish();
  return profile;
}

}  // namespace glint
