// Box mips, roughened by a von Mises–Fisher fit to the normals beneath: Han et al. 2007.
#include "bake/chains/averaging.h"

namespace glint {
namespace {

constexpr float kSpreadFactor = 2;  // Filament's

float vmf_alpha2(float alpha2, float length) {
  return alpha2 + kSpreadFactor * (1 - length * length) / (3 * length - length * length * length);
}

}  // namespace

extern const Chain kVmf = {"vmf", [](const ChainInput& input) { return widen_by_mean_normal(input, vmf_alpha2); },
                           nullptr};

}  // namespace glint
