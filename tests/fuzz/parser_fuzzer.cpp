// Any bytes must give a result or an InputError. The first byte picks the parser. scripts/fuzz.sh builds and runs this.

#include "experiments/harness/config/experiment_reader.h"
#include "experiments/harness/config/import/import.h"
#include "experiments/harness/config/material/readers.h"
#include "experiments/harness/config/yaml/yaml.h"
#include "sim/core/platform.h"
#include "sim/formats/dds.h"
#include "sim/formats/image_file.h"
#include "sim/scene/gltf_size.h"

namespace glint {
namespace {

void read_dds(std::string_view file) {
  // BC7's blocks go to OpenImageIO, and its header is all that is ours.
  if (read_dds_header(file, file.size()).layout.blocks != Blocks::kBc7) decode_dds(file, kAllChannels);
}

void read_png(std::string_view file) {
  const InputFile png("fuzz.png", Bytes(file));
  if (probe_image(png).size.area() < 1 << 20) read_image(png, kAllChannels);
}

void read_gltf(std::string_view file) { measure_gltf(file); }

void read_settings(std::string_view text) { read_experiment(parse_yaml(std::string(text), {"fuzz"})); }

void read_game_material(std::string_view text) {
  const Path path = fmt::format("fuzz-{}.mi.json", process_id());
  write_file(path, text);
  Inputs inputs;
  Node material = material_from_game(path, inputs);
  read_material(material, {inputs});
}

}  // namespace
}  // namespace glint

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t count) {
  constexpr std::array kParsers = {glint::read_dds, glint::read_png, glint::read_settings, glint::read_game_material,
                                   glint::read_gltf};
  try {
    if (count > 0) kParsers[bytes[0] % kParsers.size()]({reinterpret_cast<const char*>(bytes) + 1, count - 1});
  } catch (const glint::InputError&) {
    return 0;
  }
  return 0;
}
