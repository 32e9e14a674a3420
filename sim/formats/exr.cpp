#include "sim/formats/exr.h"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfTiledInputFile.h>
#include <ImfTiledOutputFile.h>

#include "sim/core/error.h"

namespace glint {
namespace {

constexpr std::array<const char*, 4> kNames = {"R", "G", "B", "A"};
constexpr int kTileSide = 128;

struct MemoryInput : Imf::IStream {
  std::string_view bytes;
  size_t at = 0;

  explicit MemoryInput(std::string_view file) : Imf::IStream("EXR"), bytes(file) {}
  bool read(char* to, int count) override {
    if (at > bytes.size() || bytes.size() - at < static_cast<size_t>(count)) throw Iex::InputExc("it ends early");
    at += bytes.copy(to, count, at);
    return at < bytes.size();
  }
  uint64_t tellg() override { return at; }
  void seekg(uint64_t to) override { at = to; }
};

struct MemoryOutput : Imf::OStream {
  Bytes bytes;
  size_t at = 0;

  MemoryOutput() : Imf::OStream("EXR") {}
  void write(const char* from, int count) override {
    bytes.replace(at, count, from, count);
    at += count;
  }
  uint64_t tellp() override { return at; }
  void seekp(uint64_t to) override { at = to; }
};

Imf::Slice slice_of(const Plane& plane, const Imath::Box2i& window) {
  return Imf::Slice::Make(Imf::FLOAT, plane.row(0), window, sizeof(float), plane.stride() * sizeof(float));
}

Size checked_size(const Imath::Box2i& window) {
  const int64_t width = int64_t{window.max.x} - window.min.x + 1;
  const int64_t height = int64_t{window.max.y} - window.min.y + 1;
  check_size(width, height);
  return {static_cast<int>(width), static_cast<int>(height)};
}

RasterInfo describe(const Imf::Header& header) {
  const Imath::Box2i& window = header.dataWindow();
  const Size size = checked_size(window);
  if (window != header.displayWindow())
    throw InputError("its data window is not the whole image; save it without cropping");
  RasterInfo info{.size = size, .tag = CurveTag::kLinear, .is_float = true};
  if (header.hasTileDescription() && header.tileDescription().mode != Imf::ONE_LEVEL)
    info.level_count = info.size.full_levels();
  info.gpu_bits_per_texel = 0;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    info.gpu_bits_per_texel += channel.channel().type == Imf::HALF ? 16 : 32;
  }
  return info;
}

// Allocates a level, and a frame buffer that fills it.
RasterLevel bind_level(const Imf::ChannelList& channels, const Imath::Box2i& window, Imf::FrameBuffer& buffer) {
  std::array<const char*, 4> names = kNames;
  const auto has = [&](const char* name) { return channels.findChannel(name) != nullptr; };
  const bool grey = !has("G");
  int count = 0;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) ++count;
  if (!has("R") && has("Y")) {
    names[0] = "Y";
  } else if (!has("R") && count == 1) {
    names = {channels.begin().name(), "", "", ""};
  }
  if (!has(names[0])) throw InputError("it has no R or Y channel; save one layer, as RGB or grey");
  ChannelSet present{};
  std::ranges::transform(names, present.begin(), has);
  const Size size = checked_size(window);
  RasterLevel level = allocate_level({0, 0, size.width, size.height}, kAllChannels, present, grey);
  for (int c = 0; c < 4; ++c) {
    if (level[c] && present[c] && !(grey && c == 2)) buffer.insert(names[c], slice_of(*level[c], window));
  }
  return level;
}

template <class Read>
auto reading(const Read& read) {
  try {
    return read();
  } catch (const Iex::BaseExc& failure) {
    throw InputError("it is not a whole EXR file; export it again ({})", failure.what());
  }
}

}  // namespace

RasterInfo probe_exr(std::string_view start) {
  MemoryInput stream(start);
  return reading([&] { return describe(Imf::InputFile(stream, 0).header()); });
}

Raster decode_exr(std::string_view bytes) {
  Raster decoded = reading([&] {
    MemoryInput stream(bytes);
    Raster raster{describe(Imf::InputFile(stream, 0).header()), {}};
    stream.seekg(0);
    if (raster.info.level_count == 1) {
      Imf::InputFile file(stream, 0);
      const Imath::Box2i window = file.header().dataWindow();
      Imf::FrameBuffer buffer;
      raster.levels.push_back(bind_level(file.header().channels(), window, buffer));
      file.setFrameBuffer(buffer);
      file.readPixels(window.min.y, window.max.y);
      return raster;
    }
    Imf::TiledInputFile file(stream, 0);
    for (int level = 0; level < raster.info.level_count; ++level) {
      const int across = std::min(level, file.numXLevels() - 1);
      const int down = std::min(level, file.numYLevels() - 1);
      const Imath::Box2i window = file.dataWindowForLevel(across, down);
      if (checked_size(window) != raster.info.size.at_level(level)) {
        throw InputError("its mip sizes round up, and a GPU's round down; save it with ROUND_DOWN");
      }
      Imf::FrameBuffer buffer;
      raster.levels.push_back(bind_level(file.header().channels(), window, buffer));
      file.setFrameBuffer(buffer);
      file.readTiles(0, file.numXTiles(across) - 1, 0, file.numYTiles(down) - 1, across, down);
    }
    return raster;
  });
  decoded.sample = {decoded.levels[0]};
  return decoded;
}

Bytes encode_exr(Size size, std::span<const std::vector<PlanePtr>> levels) {
  const size_t channels = levels[0].size();
  const auto name = [&](size_t c) { return channels == 1 ? "Y" : kNames[c]; };
  Imf::Header header(size.width, size.height);
  header.compression() = Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 1;
  header.setTileDescription(
      Imf::TileDescription(kTileSide, kTileSide, levels.size() > 1 ? Imf::MIPMAP_LEVELS : Imf::ONE_LEVEL));
  for (size_t c = 0; c < channels; ++c) header.channels().insert(name(c), Imf::Channel(Imf::FLOAT));
  MemoryOutput stream;
  {
    Imf::TiledOutputFile file(stream, header, 0);
    for (int level = 0; level < std::ssize(levels); ++level) {
      Imf::FrameBuffer buffer;
      for (size_t c = 0; c < channels; ++c)
        buffer.insert(name(c), slice_of(*levels[level][c], file.dataWindowForLevel(level)));
      file.setFrameBuffer(buffer);
      file.writeTiles(0, file.numXTiles(level) - 1, 0, file.numYTiles(level) - 1, level);
    }
  }
  return std::move(stream.bytes);
}

}  // namespace glint
