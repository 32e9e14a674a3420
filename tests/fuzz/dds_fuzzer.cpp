// Any bytes must give an image or an InputError. scripts/fuzz.sh builds and runs this.
#include "sim/formats/dds.h"
#include "sim/support/error.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t count) {
  const std::string_view file(reinterpret_cast<const char*>(bytes), count);
  try {
    // BC7's blocks go to OpenImageIO, and its header is all that is ours.
    if (glintsim::read_dds_header(file, count).layout.blocks == glintsim::Blocks::kBc7) return 0;
    glintsim::decode_dds(file, {true, true, true, true});
  } catch (const glintsim::InputError&) {
    return 0;
  }
  return 0;
}
