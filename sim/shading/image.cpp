#include "sim/shading/image.h"

#include "sim/texture/resample.h"

namespace glint {

GBuffer GBuffer::over(const Rect& rect, const Camera& camera) {
  GBuffer gbuffer{{}, std::vector<Plane>(camera.flat() ? 0 : 3), camera.mm_per_pixel()};
  for (Plane& plane : gbuffer.planes) plane = Plane(rect);
  for (Plane& plane : gbuffer.smooth_normal) plane = Plane(rect);
  for (int axis = 0; camera.mesh() && axis < 3; ++axis) gbuffer.position_mm.emplace_back(rect);
  gbuffer.eye_mm = camera.eye_mm();
  gbuffer.mesh = camera.mesh();
  return gbuffer;
}

GBuffer GBuffer::doubled(const Rect& rect) const {
  GBuffer fine{{}, {}, mm_per_pixel / 2, {}, {}, eye_mm, mesh};
  const auto twice = [&](const Plane& plane) { return enlarged(plane, 2, rect); };
  std::ranges::transform(planes, fine.planes.begin(), twice);
  std::ranges::transform(smooth_normal, std::back_inserter(fine.smooth_normal), twice);
  std::ranges::transform(position_mm, std::back_inserter(fine.position_mm), twice);
  return fine;
}

void GBuffer::set_geometry(int x, int y, const std::optional<SurfacePoint>& point) {
  for (size_t axis = 0; axis < smooth_normal.size(); ++axis)
    smooth_normal[axis](x, y) = point ? static_cast<float>(point->frame[2][axis]) : 0;
  for (size_t axis = 0; axis < position_mm.size(); ++axis)
    position_mm[axis](x, y) = point ? static_cast<float>(point->position_mm[axis]) : 0;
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
    for (int y = rect().y0; y < rect().y1; ++y) {
      space->decode(nits, plane.row(y), rect().width(), plane.row(y));
      to.encode(nits, plane.row(y), rect().width(), plane.row(y));
    }
  }
  space = &to;
}

Plane Image::luminance() const {
  if (channel_count() == 1) return channels[0].cropped(rect());
  Plane plane(rect());
  for (int y = rect().y0; y < rect().y1; ++y) find_luminance(in(rect().x0, y), rect().width(), plane.row(y));
  return plane;
}

}  // namespace glint
