// Box mips, roughened by how much averaging shortens the normal: Toksvig 2005, for GGX.
#include "bake/chains/averaging.h"

namespace glint {
namespace {

float toksvig_alpha2(float alpha2, float length) {
  const float extra = 2 * (1 - alpha2) * (1 - length) / length;
  return (alpha2 + extra) / (1 + extra);
}

}  // namespace

extern const Chain kToksvig = {
    "toksvig", [](const ChainInput& input) { return widen_by_mean_normal(input, toksvig_alpha2); }, nullptr};

}  // namespace glint
