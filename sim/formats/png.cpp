#include "sim/formats/png.h"

#include <png.h>

#include <stdexcept>

namespace glint {
namespace {

// libpng lets its error handler leave by an exception.
struct Codec {
  png_structp png;
  png_infop info;
  bool reads;

  Codec(decltype(&png_create_read_struct) create, png_error_ptr fail)
      : png(create(PNG_LIBPNG_VER_STRING, nullptr, fail, [](png_structp, png_const_charp) {})),
        info(png_create_info_struct(png)),
        reads(create == png_create_read_struct) {
    if (info == nullptr) throw std::bad_alloc();
  }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  ~Codec() { reads ? png_destroy_read_struct(&png, &info, nullptr) : png_destroy_write_struct(&png, &info); }
};

}  // namespace

void decode_png(std::string_view file, const LevelSink& room_for) {
  const Codec codec(png_create_read_struct, [](png_structp, png_const_charp cause) { refuse_image(cause); });
  png_structp png = codec.png;
  png_set_read_fn(png, &file, [](png_structp own, png_bytep to, size_t count) {
    std::string_view& rest = *static_cast<std::string_view*>(png_get_io_ptr(own));
    if (rest.size() < count) png_error(own, "it ends early");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), count));
  });
  png_read_info(png, codec.info);
  const Size size = {static_cast<int>(png_get_image_width(png, codec.info)),
                     static_cast<int>(png_get_image_height(png, codec.info))};
  png_set_expand(png);
  png_set_swap(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, codec.info);
  auto* room = reinterpret_cast<png_bytep>(
      room_for({size, png_get_channels(png, codec.info), png_get_bit_depth(png, codec.info)}));
  for (int row = 0; room != nullptr && row < passes * size.height; ++row)
    png_read_row(png, room + row % size.height * png_get_rowbytes(png, codec.info), nullptr);
}

Bytes encode_png(const ByteImage& image) {
  const Codec codec(png_create_write_struct,
                    [](png_structp, png_const_charp cause) { throw std::runtime_error(cause); });
  png_structp png = codec.png;
  Bytes file;
  png_set_write_fn(
      png, &file,
      [](png_structp own, png_bytep from, size_t count) {
        static_cast<Bytes*>(png_get_io_ptr(own))->append(reinterpret_cast<const char*>(from), count);
      },
      [](png_structp) {});
  constexpr std::array kColourTypes = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                       PNG_COLOR_TYPE_RGB_ALPHA};
  png_set_IHDR(png, codec.info, image.size.width, image.size.height, 8, kColourTypes[image.channel_count - 1],
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  // Glitter is noise: searching harder makes it no smaller.
  png_set_filter(png, 0, PNG_FILTER_SUB);
  png_set_compression_level(png, 1);
  png_write_info(png, codec.info);
  for (int y = 0; y < image.size.height; ++y)
    png_write_row(png, &image.bytes[Rect::of(image.size).index(0, y) * image.channel_count]);
  png_write_end(png, nullptr);
  return file;
}

}  // namespace glint
