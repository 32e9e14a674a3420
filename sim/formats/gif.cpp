#include "sim/formats/gif.h"

#include <gif_lib.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "sim/core/call.h"
#include "sim/core/error.h"

namespace glint {
namespace {

constexpr int kPaletteBits = 8;
constexpr int kFrameCentiseconds = 8;
constexpr int kMostGifSide = 65535;

// Pixels of one colour that follow each other, as those of a zoomed picture do.
struct ColourRun {
  std::array<uint8_t, 3> colour;
  uint32_t first;
  uint32_t length;
};

Buffer<ColourRun> find_runs(const ByteImage& image) {
  Buffer<ColourRun> runs;
  for (size_t at = 0; at < image.size.area(); ++at) {
    const std::array colour = {image.bytes[3 * at], image.bytes[3 * at + 1], image.bytes[3 * at + 2]};
    if (runs.empty() || runs.back().colour != colour) runs.push_back({colour, static_cast<uint32_t>(at), 0});
    ++runs.back().length;
  }
  return runs;
}

// Runs that will share one entry of the palette.
struct ColourBox {
  std::span<ColourRun> runs;
  std::array<double, 3> mean{};
  std::array<double, 3> squared_error{};

  explicit ColourBox(std::span<ColourRun> own) : runs(own) {
    for (size_t c = 0; c < 3; ++c) {
      std::array<uint64_t, 3> moments{};
      for (const auto& [colour, first, length] : runs) {
        const uint64_t sum = uint64_t{length} * colour[c];
        moments = {moments[0] + length, moments[1] + sum, moments[2] + sum * colour[c]};
      }
      mean[c] = static_cast<double>(moments[1]) / static_cast<double>(moments[0]);
      squared_error[c] = static_cast<double>(moments[2]) - mean[c] * static_cast<double>(moments[1]);
    }
  }
  double error() const { return std::ranges::max(squared_error); }
};

// Heckbert's (1982) splitting of boxes, but by squared error as in Wan et al. (1990), so that a few bright sparkles get
// colours of their own. There is no dither, which would pass for glitter.
Buffer<GifPixelType> quantise(const ByteImage& image, std::span<GifColorType> palette) {
  Buffer<ColourRun> runs = find_runs(image);
  std::vector boxes = {ColourBox(runs)};
  while (boxes.size() < palette.size()) {
    ColourBox& worst = *std::ranges::max_element(boxes, {}, &ColourBox::error);
    if (worst.error() < 0.25) break;  // two different codes make at least a half
    const size_t c = std::ranges::max_element(worst.squared_error) - worst.squared_error.begin();
    const std::span upper =
        std::ranges::partition(worst.runs, [&](const ColourRun& run) { return run.colour[c] < worst.mean[c]; });
    worst = ColourBox(worst.runs.first(worst.runs.size() - upper.size()));
    boxes.emplace_back(upper);
  }
  Buffer<GifPixelType> indices(image.size.area());
  for (size_t i = 0; i < boxes.size(); ++i) {
    const auto code = [&](int c) { return static_cast<GifByteType>(std::lround(boxes[i].mean[c])); };
    palette[i] = {code(0), code(1), code(2)};
    for (const ColourRun& run : boxes[i].runs) std::fill_n(&indices[run.first], run.length, i);
  }
  return indices;
}

// giflib is C, so nothing may be thrown through it, and the bytes wait outside the budget until the frame ends.
int append_bytes(GifFileType* gif, const GifByteType* bytes, int count) noexcept {
  static_cast<std::string*>(gif->UserData)->append(bytes, bytes + count);
  return count;
}

}  // namespace

Bytes encode_gif(size_t count, const std::function<ByteImage(size_t)>& frame) {
  Bytes file;
  std::string fresh;
  const auto close = [](GifFileType* open) { EGifCloseFile(open, nullptr); };
  std::unique_ptr<GifFileType, decltype(close)> gif(EGifOpen(&fresh, append_bytes, nullptr));
  if (!gif) throw std::bad_alloc();
  const auto check = [&](int status) {
    if (status != GIF_OK) throw std::runtime_error(GifErrorString(gif->Error));
  };
  EGifSetGifVersion(gif.get(), true);
  for (size_t i = 0; i < count; ++i) {
    stop_if_cancelled();
    const ByteImage image = frame(i);
    const auto [width, height] = image.size;
    if (std::max(width, height) > kMostGifSide)
      throw InputError("a GIF has at most {} pixels a side; lower the zoom, or crop it", kMostGifSide);
    if (i == 0) {
      check(EGifPutScreenDesc(gif.get(), width, height, kPaletteBits, 0, nullptr));
      // Netscape's extension, with no limit on the loops.
      check(EGifPutExtensionLeader(gif.get(), APPLICATION_EXT_FUNC_CODE));
      check(EGifPutExtensionBlock(gif.get(), 11, "NETSCAPE2.0"));
      check(EGifPutExtensionBlock(gif.get(), 3, std::array<GifByteType, 3>{1, 0, 0}.data()));
      check(EGifPutExtensionTrailer(gif.get()));
    }
    std::array<GifColorType, 1 << kPaletteBits> palette{};
    Buffer<GifPixelType> indices = quantise(image, palette);
    const ColorMapObject colours = {palette.size(), kPaletteBits, false, palette.data()};
    const std::array<GifByteType, 4> control = {0, kFrameCentiseconds, 0, 0};
    check(EGifPutExtension(gif.get(), GRAPHICS_EXT_FUNC_CODE, control.size(), control.data()));
    check(EGifPutImageDesc(gif.get(), 0, 0, width, height, false, &colours));
    for (size_t first = 0; first < indices.size(); first += width)
      check(EGifPutLine(gif.get(), &indices[first], width));
    file += std::exchange(fresh, {});
  }
  gif.reset();
  return file += fresh;
}

}  // namespace glint
