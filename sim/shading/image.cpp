#include "sim/shading/image.h"

namespace glint {

GBuffer GBuffer::over(const Rect& rect, const Camera& camera) {
  GBuffer gbuffer{{}, std::vector<Plane>(camera.flat() ? 0 : 3), camera.mm_per_pixel()};
  for (Plane& plane : gbuffer.planes) plane = Plane(rect);
  for (Plane& plane : gbuffer.smooth_normal) plane = Plane(rect);
  return gbuffer;
}

void GBuffer::set_geometry(int x, int y, const std::optional<SurfacePoint>& point) {
  for (size_t axis = 0; axis < smooth_normal.size(); ++axis)
    smooth_normal[axis](x, y) = point ? static_cast<float>(point->frame[2][axis]) : 0;
}

Image::Image(const Rect& rect, int channel_count, const ColourSpace& coded_in) : space(&coded_in) {
  channels.reserve(channel_count);
  for (int c = 0; c < channel_count; ++c) channels.emplace_back(rect);
}

Image Image::black(const Rect& rect) {
  Image image;
  for (int c = 0; c < 3; ++c) image.channels.emplace_back(rect, 0.F);
  return image;
}

Image Image::cropped(const Rect& part) const {
  Image copy(part, channel_count(), *space);
  for (int c = 0; c < channel_count(); ++c) copy.channels[c].paste(channels[c], part);
  return copy;
}

void Image::convert(const ColourSpace& to, float nits) {
  if (space == &to) return;
  for (Plane& plane : channels) {
    for_each_run(rect(), [&](int x, int y, int count) {
      space->decode(nits, plane.at(x, y), count, plane.at(x, y));
      to.encode(nits, plane.at(x, y), count, plane.at(x, y));
    });
  }
  space = &to;
}

Plane Image::luminance() const {
  if (channel_count() == 1) return channels[0].cropped(rect());
  Plane plane(rect());
  for (int y = rect().y0; y < rect().y1; ++y) find_luminance(in(rect().x0, y), rect().width(), plane.row(y));
  return plane;
}

void Image::keep_luminance() {
  if (channel_count() == 1) return;
  for (int y = rect().y0; y < rect().y1; ++y) find_luminance(in(rect().x0, y), rect().width(), channels[0].row(y));
  channels.resize(1);
}

}  // namespace glint
