#include "experiments/harness/pictures/display.h"

#include <stb_easy_font.h>

#include <Eigen/LU>

#include "sim/support/parallel.h"

namespace glintsim {
namespace {

constexpr int kLabelScale = 2;
constexpr int kLabelHeight = 14 * kLabelScale;
constexpr int kGap = 4;

void fill(ByteImage& image, const Rect& part, unsigned char value) {
  const Rect whole = Rect::of(image.size);
  const Rect rect = part & whole;
  for (int y = rect.y0; y < rect.y1 && !rect.empty(); ++y)
    std::fill_n(&image.bytes[3 * whole.index(rect.x0, y)], 3 * rect.width(), value);
}

void draw_label(ByteImage& image, const Rect& box, std::string text) {
  struct Vertex {
    float x, y, z;
    uint32_t colour;
  };
  std::vector<std::array<Vertex, 4>> quads(16 * text.size());
  quads.resize(
      stb_easy_font_print(1, 3, text.data(), nullptr, quads.data(), static_cast<int>(quads.size() * sizeof(quads[0]))));
  const auto scaled = [](float at) { return kLabelScale * static_cast<int>(at); };
  for (const auto& quad : quads) {
    fill(image,
         box & Rect{box.x0 + scaled(quad[0].x), box.y0 + scaled(quad[0].y), box.x0 + scaled(quad[2].x),
                    box.y0 + scaled(quad[2].y)},
         230);
  }
}

}  // namespace

Rgb agx(const Rgb& linear) {
  constexpr float kLeastStops = -12.47393F;
  constexpr float kMostStops = 4.026069F;
  static const Eigen::Matrix3f kInset{
      {0.842479F, 0.0784336F, 0.0792237F}, {0.0423282F, 0.878469F, 0.0791661F}, {0.0423757F, 0.0784336F, 0.879143F}};
  static const Eigen::Matrix3f kOutset = kInset.inverse();
  const auto contrast = [](float value) {
    const float x = saturate((std::log2(std::max(value, 1e-10F)) - kLeastStops) / (kMostStops - kLeastStops));
    return (((((15.5F * x - 40.14F) * x + 31.96F) * x - 6.868F) * x + 0.4298F) * x + 0.1191F) * x - 0.00232F;
  };
  const Eigen::Vector3f inset = kInset * Eigen::Vector3f(linear.data());
  const Eigen::Vector3f code = kOutset * inset.unaryExpr(contrast).eval();
  return {code.x(), code.y(), code.z()};
}

ByteImage to_display(const Image& image, const View& view, int zoom) {
  const Rect rect = image.rect();
  const Rect zoomed = Rect::of({rect.width() * zoom, rect.height() * zoom});
  ByteImage bytes{zoomed.size(), 3, std::vector<unsigned char>(3 * zoomed.area())};
  parallel_rows(0, rect.height(), 32, [&](int first, int last) {
    for (int y = first; y < last; ++y) {
      unsigned char* const row = &bytes.bytes[3 * zoomed.index(0, y * zoom)];
      unsigned char* out = row;
      for (int x = rect.x0; x < rect.x1; ++x) {
        const RgbIn in = image.in(x, rect.y0 + y);
        Rgb code = {*in[0], *in[1], *in[2]};
        if (view.is_light) code = agx(code);
        if (view.name == "albedo") std::ranges::transform(code, code.begin(), linear_to_srgb);
        for (int copy = 0; copy < zoom; ++copy) out = std::ranges::transform(code, out, to_byte).out;
      }
      for (int copy = 1; copy < zoom; ++copy) out = std::copy_n(row, 3 * zoomed.x1, out);
    }
  });
  return bytes;
}

ByteImage lay_out(std::span<const ByteImage> panels, std::span<const std::string> labels, size_t columns) {
  if (panels.size() == 1) return panels[0];
  const Size panel = panels[0].size;
  const Size step = {panel.width + kGap, panel.height + kLabelHeight};
  const Rect whole = Rect::of(
      {static_cast<int>(columns) * step.width - kGap, static_cast<int>(panels.size() / columns) * step.height});
  ByteImage sheet{whole.size(), 3, std::vector<unsigned char>(3 * whole.area(), 24)};
  for (size_t i = 0; i < panels.size(); ++i) {
    const int left = static_cast<int>(i % columns) * step.width;
    const int top = static_cast<int>(i / columns) * step.height;
    draw_label(sheet, {left, top, left + panel.width, top + kLabelHeight}, labels[i]);
    for (int y = 0; y < panel.height; ++y) {
      std::copy_n(&panels[i].bytes[3 * Rect::of(panel).index(0, y)], 3 * panel.width,
                  &sheet.bytes[3 * whole.index(left, top + kLabelHeight + y)]);
    }
  }
  return sheet;
}

}  // namespace glintsim
