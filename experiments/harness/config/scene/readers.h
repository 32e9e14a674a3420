// From the trees of a profile and a scene to typed values. A reader resolves its tree in place: see Fields.
#pragma once

#include "experiments/harness/config/yaml/fields.h"
#include "experiments/harness/config/yaml/inputs.h"
#include "experiments/harness/model/cell.h"

namespace glint {

// The whole mapping of a profile that a node names or gives, with its `base` beneath it.
Node load_profile(const Node& reference, Inputs& inputs);
// Only what it and its bases say, with no engine beneath. It has a `base` only if it leaves nothing to another profile.
Node load_profile_changes(const Node& reference, Inputs& inputs);
Profile read_profile(Node& node);

// The keys that an experiment and a condition both have.
constexpr std::array<std::string_view, 3> kSeeingKeys = {"view", "lights", "motion"};
// Each that is null is left as it is.
void read_seeing(const Node* view, Node* lights, Node* motion, Inputs& inputs, Setup& setup);

// A node that names the card.
Node standard_conditions();
// A list with a whole mapping for each condition that a node names or gives.
Node load_conditions(const Node& reference, Inputs& inputs);
// The setup under one of those. `profile` is the tree of the setup's own.
Setup read_condition(Node& node, Setup setup, const Node& profile, Inputs& inputs);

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
