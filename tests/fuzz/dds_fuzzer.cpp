// Any bytes must give an image or an InputError. scripts/fuzz.sh builds and runs this.
#include "sim/core/error.h"
#include "sim/formats/dds.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t count) {
  const std::string_view file(reinterpret_cast<const char*>(bytes), count);
  try {
    // BC7's blocks go to OpenImageIO, and its header is all that is ours.
    if (glint::read_dds_header(file, count).layout.blocks == glint::Blocks::kBc7) return 0;
    glint::decode_dds(file, {true, true, true, true});
  } catch (const glint::InputError&) {
    return 0;
  }
  return 0;
}
