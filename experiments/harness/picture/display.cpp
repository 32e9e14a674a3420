#include "experiments/harness/picture/display.h"

#include <cmath>

#include "experiments/harness/picture/lettering.h"
#include "sim/core/parallel.h"
#include "sim/shading/agx.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

constexpr int kGap = 4;
constexpr int kLabelHeight = 2 * kLetterCell.height + kGap;

// What the game shows for each of these greys, in 8-bit sRGB, as XF Studio published it. Its colour table is not
// public, so each channel goes through its own response to grey, joined by straight lines in the game's LogC3.
constexpr std::array kGreys = {0.F, 0.05F, 0.1F, 0.18F, 0.3F, 0.5F, 1.F, 2.F, 4.F};
using GreyResponse = std::array<Rgb, kGreys.size()>;
constexpr GreyResponse kStockGame = {{{0, 0, 0},
                                      {51, 49, 40},
                                      {101, 89, 77},
                                      {153, 137, 118},
                                      {195, 180, 161},
                                      {224, 215, 197},
                                      {247, 239, 226},
                                      {255, 255, 246},
                                      {255, 255, 255}}};
constexpr GreyResponse kNovaMod = {{{0, 0, 0},
                                    {51, 52, 51},
                                    {80, 80, 80},
                                    {117, 116, 116},
                                    {161, 157, 158},
                                    {202, 198, 197},
                                    {237, 237, 237},
                                    {252, 252, 252},
                                    {255, 255, 255}}};

template <const GreyResponse& kResponse>
Image through_greys(const Image& linear) {
  const auto log_c3 = [](float value) {
    return value > 0.010591F ? 0.247190F * std::log10(5.555556F * value + 0.052272F) + 0.385537F
                             : 5.367655F * value + 0.092809F;
  };
  Image codes;
  for (int c = 0; c < 3; ++c) {
    const auto to_code = [&](float value) {
      const size_t above = std::upper_bound(kGreys.begin() + 1, kGreys.end() - 1, value) - kGreys.begin();
      const float part =
          (log_c3(value) - log_c3(kGreys[above - 1])) / (log_c3(kGreys[above]) - log_c3(kGreys[above - 1]));
      return std::lerp(kResponse[above - 1][c], kResponse[above][c], saturate(part)) / 255;
    };
    codes.channels.push_back(map_planes(linear.rect(), to_code, linear.channels[c]));
  }
  return codes;
}

// Black, red, yellow, white: that at 150 just noticeable differences.
Rgb heat(float distance) { return {distance / 50, distance / 50 - 1, distance / 50 - 2}; }

}  // namespace

std::span<const ToneCurve> tone_curves() {
  static constexpr std::array kTable = {ToneCurve{"agx", agx}, ToneCurve{"game", through_greys<kStockGame>},
                                        ToneCurve{"nova", through_greys<kNovaMod>}};
  return kTable;
}

ByteImage to_display(const Image& image, Quantity quantity, const ToneCurve& tone) {
  const Rect rect = image.rect();
  ByteImage bytes{rect.size(), 3, Buffer<unsigned char>(3 * rect.area())};
  parallel_rows(rect.y0, rect.y1, 32, [&](int first, int last) {
    unsigned char* out = &bytes.bytes[3 * rect.index(rect.x0, first)];
    Image band = image.cropped(rect.rows(first, last));
    if (quantity == Quantity::kLight) band = tone.apply(band);
    for (int y = first; y < last; ++y) {
      for (int x = rect.x0; x < rect.x1; ++x) {
        const RgbIn in = band.in(x, y);
        Rgb code = {*in[0], *in[1], *in[2]};
        if (quantity == Quantity::kDistance) code = heat(code[0]);
        if (quantity == Quantity::kReflectance) std::ranges::transform(code, code.begin(), linear_to_srgb);
        out = std::ranges::transform(code, out, to_byte).out;
      }
    }
  });
  return bytes;
}

ByteImage zoomed(ByteImage image, int zoom) {
  if (zoom == 1) return image;
  const Size size = {image.size.width * zoom, image.size.height * zoom};
  ByteImage large{size, 3, Buffer<unsigned char>(3 * size.area())};
  const unsigned char* in = image.bytes.data();
  unsigned char* out = large.bytes.data();
  for (int y = 0; y < image.size.height; ++y) {
    const unsigned char* const row = out;
    for (int x = 0; x < image.size.width; ++x, in += 3) {
      for (int copy = 0; copy < zoom; ++copy) out = std::copy_n(in, 3, out);
    }
    for (int copy = 1; copy < zoom; ++copy) out = std::copy_n(row, 3 * size.width, out);
  }
  return large;
}

ByteImage lay_out(std::span<const ByteImage> panels, std::span<const std::string> labels, size_t columns) {
  const auto lines_of = [](std::string_view label) {
    const size_t end = std::min(label.find('\n'), label.size());
    return std::array{label.substr(0, end), label.substr(std::min(end + 1, label.size()))};
  };
  Size step;
  for (size_t i = 0; i < panels.size(); ++i) {
    const auto letters =
        static_cast<int>(std::min<size_t>(48, std::max(lines_of(labels[i])[0].size(), lines_of(labels[i])[1].size())));
    step = {std::max({step.width, panels[i].size.width + kGap, letters * kLetterCell.width + kGap}),
            std::max(step.height, panels[i].size.height + kLabelHeight)};
  }
  const Rect whole = Rect::of(
      {static_cast<int>(columns) * step.width - kGap, static_cast<int>(panels.size() / columns) * step.height});
  ByteImage sheet{whole.size(), 3, Buffer<unsigned char>(3 * whole.area(), 24)};
  for (size_t i = 0; i < panels.size(); ++i) {
    const int left = static_cast<int>(i % columns) * step.width;
    const int top = static_cast<int>(i / columns) * step.height;
    for (int line = 0; line < 2; ++line)
      draw_text(lines_of(labels[i])[line],
                {left + 1, top + kGap + line * kLetterCell.height, left + step.width - kGap, top + kLabelHeight},
                sheet);
    const Size panel = panels[i].size;
    for (int y = 0; y < panel.height; ++y)
      std::copy_n(&panels[i].bytes[3 * Rect::of(panel).index(0, y)], 3 * panel.width,
                  &sheet.bytes[3 * whole.index(left, top + kLabelHeight + y)]);
  }
  return sheet;
}

}  // namespace glint
