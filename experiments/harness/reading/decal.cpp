// A material's `decal`, under our names or the game's.
#include "experiments/harness/reading/material_spec.h"

namespace glintsim {

bool read_decal(Node& node, MaterialSpec& spec) {
  constexpr Range kAlphaRange = {0, 1000};
  constexpr Range kFactorRange = {-1000, 1000};
  Fields fields(node, "decal");
  Decal& decal = spec.decal;
  int mode = 1;
  fields.number({"normal_mode", "NormalsBlendingMode"}, mode, kUnitRange);
  decal.reorients_normal = mode == 1;
  fields.number("diffuse_alpha", decal.diffuse_alpha, kAlphaRange);
  fields.number("normal_alpha", decal.normal_alpha, kAlphaRange);
  fields.number({"surface_alpha", "RoughnessMetalnessAlpha"}, decal.surface_alpha, kAlphaRange);
  fields.number({"contrast", "AlphaMaskContrast"}, decal.contrast, {-1, 1});
  fields.number("roughness_scale", decal.roughness_scale, kFactorRange);
  fields.number("roughness_bias", decal.roughness_bias, kFactorRange);
  fields.number("metalness_scale", decal.metalness_scale, kFactorRange);
  fields.number("metalness_bias", decal.metalness_bias, kFactorRange);
  fields.colour({"tint", "DiffuseColor"}, decal.tint);
  const Node* use_mask = fields.get({"use_mask", "UseNormalAlphaTex"});
  decal.uses_mask = (!spec.maps || (*spec.maps)[1].given()) && (use_mask == nullptr || as_flag(*use_mask));

  Window& window = spec.recipe.window;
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
  if (given) window.set_constants(constants);
  return given;
}

}  // namespace glintsim
