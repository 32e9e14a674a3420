// The only file that includes OpenImageIO, whose header changes how fmt reports errors: so no fmt call is made here.
#include "sim/formats/image_module.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

namespace glint {
namespace {

// TIFF keeps mips as mip levels if it was saved as a texture, and otherwise as further images.
bool seek_level(OIIO::ImageInput& input, Size size, int level) {
  if (level >= size.full_levels() || !(input.seek_subimage(0, level) || input.seek_subimage(level, 0))) return false;
  return Size{input.spec().width, input.spec().height} == size.at_level(level);
}

void decode(const char* format, std::string_view file, const LevelSink& room_for) {
  OIIO::Filesystem::IOMemReader memory(const_cast<char*>(file.data()), file.size());
  const auto input = OIIO::ImageInput::create(format);
  if (!input) throw std::runtime_error(OIIO::geterror());
  input->threads(1);
  OIIO::ImageSpec config;
  config.attribute("oiio:UnassociatedAlpha", 1);
  OIIO::ImageSpec top;
  if (!input->set_ioproxy(&memory) || !input->open(std::string("image.") + format, top, config))
    throw std::invalid_argument(input->geterror());
  if (top.depth > 1 || top.nchannels < 1) throw std::invalid_argument("it is not a 2D image");
  const Size size = {top.width, top.height};
  const bool premultiplied = std::string_view(format) == "tiff" && top.alpha_channel >= 0 &&
                             top.get_int_attribute("oiio:UnassociatedAlpha") == 0;
  for (int level = 0; level == 0 || seek_level(*input, size, level); ++level) {
    const OIIO::TypeDesc native = input->spec().format;
    const OIIO::TypeDesc type = native == OIIO::TypeUInt8 || native == OIIO::TypeUInt16 ? native : OIIO::TypeFloat;
    const int channels = std::min(4, input->spec().nchannels);
    char* room = room_for(
        {level == 0 ? size : size.at_level(level), channels, static_cast<int>(8 * type.size()), premultiplied});
    if (room != nullptr &&
        !input->read_image(input->current_subimage(), input->current_miplevel(), 0, channels, type, room))
      throw std::invalid_argument(input->geterror());
  }
  input->geterror();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name that is looked up
extern "C" __attribute__((visibility("default"))) const ImageDecoder glintsim_image_decoder = decode;

}  // namespace glint
