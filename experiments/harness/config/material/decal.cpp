// A material's `decal`, under our names or the game's.
#include "experiments/harness/config/import/import.h"
#include "experiments/harness/config/material/readers.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/override.h"

namespace glint {

namespace {

// A .mi.json in place of the mapping gives every key that is not written beside it.
void lay_over_game_material(Node& node, Inputs& inputs) {
  const Node* file = Fields::shorthand(node, "file").find("file");
  if (file == nullptr) return;
  // A study's copy has the file's keys in place of its name.
  Node merged = file->is_map() ? *file : decal_from_game(resolve_path(file->source->folder, as_text(*file)), inputs);
  inputs.remember(*file, merged);
  node.erase("file");
  merge_into(merged, node);
  node.items = std::move(merged.items);
}

void read_secondary_mask(Fields& fields, const Reading& reading, MaterialSpec& spec) {
  if (Node* mask = fields.get("secondary_mask"); mask != nullptr && !spec.secondary_mask.given())
    spec.secondary_mask = read_map_spec(*mask, kMaskRole, reading);
  // The game reads its red channel, whatever the others hold.
  if (spec.secondary_mask.file && spec.secondary_mask.file->channels.empty()) spec.secondary_mask.file->channels = {0};
  fields.number("secondary_mask_influence", spec.decal.secondary_influence, {-1000, 1000});
  fields.number("secondary_mask_uv_scale", spec.decal.secondary_uv_scale, {0.001, 1000});
  if (spec.decal.secondary_influence != 0 && !spec.secondary_mask.given())
    fields.node().fail(
        "SecondaryMaskInfluence is not 0, so it needs a SecondaryMask; give that, as a file or a number");
}

}  // namespace

void read_decal(Node& node, const Reading& reading, MaterialSpec& spec) {
  lay_over_game_material(node, reading.inputs);
  constexpr Range kAlphaRange = {0, 1000};
  constexpr Range kFactorRange = {-1000, 1000};
  Fields fields(node, "decal");
  Decal& decal = spec.decal;
  int mode = 1;
  fields.number("normal_mode", mode, kUnitRange);
  decal.reorients_normal = mode == 1;
  fields.number("diffuse_alpha", decal.diffuse_alpha, kAlphaRange);
  fields.number("normal_alpha", decal.normal_alpha, kAlphaRange);
  fields.number("surface_alpha", decal.surface_alpha, kAlphaRange);
  fields.number("contrast", decal.contrast, {-1, 1});
  fields.number("roughness_scale", decal.roughness_scale, kFactorRange);
  fields.number("roughness_bias", decal.roughness_bias, kFactorRange);
  fields.number("metalness_scale", decal.metalness_scale, kFactorRange);
  fields.number("metalness_bias", decal.metalness_bias, kFactorRange);
  fields.colour("tint", decal.tint);
  const Node* use_mask = fields.get("use_mask");
  decal.uses_mask =
      (spec.maps() == nullptr || spec.maps()->mask.given()) &&
      (use_mask == nullptr || (is_number(*use_mask) ? as_number(*use_mask, kFactorRange) > 0 : as_flag(*use_mask)));
  read_secondary_mask(fields, reading, spec);

  Window& window = spec.window;
  fields.number("uv_rotation", window.rotation_half_turns, {-2, 2});
  UvConstants constants;
  bool given = false;
  for (int axis = 0; axis < 2; ++axis) {
    const Node* scale = fields.get(axis == 0 ? "uv_scale_x" : "uv_scale_y");
    const Node* offset = fields.get(axis == 0 ? "uv_offset_x" : "uv_offset_y");
    if (scale != nullptr) constants.scale[axis] = as_number(*scale, kFactorRange);
    if (scale != nullptr && std::abs(constants.scale[axis]) < 1.0 / 32)
      scale->fail("{} is too near 0; it must be at least 1/32", scale->key);
    if (offset != nullptr) constants.offset[axis] = as_number(*offset, kFactorRange);
    given = given || scale != nullptr || offset != nullptr;
  }
  fields.finish();
  if (!given) return;
  window.set_constants(constants);
  spec.placement = MaterialSpec::Placement::kConstants;
}

}  // namespace glint
