// From the trees of a profile and a scene to typed values. A reader resolves its tree in place: see Fields.
#pragma once

#include "experiments/harness/config/yaml/fields.h"
#include "experiments/harness/config/yaml/inputs.h"
#include "experiments/harness/model/cell.h"

namespace glint {

// The whole mapping of a profile that a node names or gives, with its `base` beneath it.
Node load_profile(const Node& reference, Inputs& inputs);
Profile read_profile(Node& node);

// All but the profile. It leaves the caller to finish the fields.
Setup read_setup(Fields& fields, Inputs& inputs);
std::vector<Light> read_lights(Node& node, Inputs& inputs);
// A scale for each camera that `camera` describes. Only `in_perspective` does the distance tell two apart.
std::vector<Scale> read_cameras(Node& node, bool in_perspective);

constexpr Range kAzimuth = {-360, 360};
// [off normal, azimuth], or the first alone.
Direction as_direction(const Node& node, double most_off_normal_deg);
Scale as_level(const Node& node);
Scale as_framing(const Node& node);

}  // namespace glint
