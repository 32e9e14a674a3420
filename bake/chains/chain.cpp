#include "bake/chains/chain.h"

#include "sim/core/names.h"

namespace glint {

extern const Chain kNested, kResolved, kFaceted, kVariance, kToksvig, kVmf, kCoverage;

std::span<const Chain> chains() {
  constexpr Chain kBox = {"box", [](const ChainInput& input) { return input.base; }};
  constexpr Chain kFitted = {.name = "fitted", .average = kBox.average, .is_fitted = true};
  static const std::array kTable = {kFitted, kNested, kResolved, kBox, kFaceted, kVariance, kToksvig, kVmf, kCoverage};
  return kTable;
}

const Chain& find_chain(std::string_view name) { return find_named(chains(), name, "chain"); }

}  // namespace glint
