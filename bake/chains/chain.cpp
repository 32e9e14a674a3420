#include "bake/chains/chain.h"

#include "sim/support/names.h"

namespace glintsim {

extern const Chain kNested, kResolved, kFaceted, kVariance, kToksvig, kVmf, kCoverage;

std::span<const Chain> chains() {
  constexpr Chain kBox = {"box", [](const ChainInput& input) { return input.base; }, nullptr, 0};
  static const std::array kTable = {kNested, kResolved, kBox, kFaceted, kVariance, kToksvig, kVmf, kCoverage};
  return kTable;
}

const Chain& find_chain(std::string_view name) { return find_named(chains(), name, "chain"); }

}  // namespace glintsim
