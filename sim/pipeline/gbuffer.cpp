#include "sim/pipeline/gbuffer.h"

#include "sim/stages/sample.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

constexpr int kBandRows = 32;

// Nine planes, as `TangentFrames` lists them.
std::vector<Plane> tangent_frames(Sampler& sampler, const Rect& band) {
  std::vector<Plane> planes(std::tuple_size_v<TangentFrames>);
  for (Plane& plane : planes) plane = Plane(band, 0);
  const auto& points = sampler.points();
  for (int y = band.y0; y < band.y1; ++y) {
    for (int x = band.x0; x < band.x1; ++x) {
      const std::optional<SurfacePoint>& point = points[band.index(x, y)];
      if (!point) continue;
      for (size_t i = 0; i < planes.size(); ++i) planes[i](x, y) = static_cast<float>(point->frame[i / 3][i % 3]);
    }
  }
  return planes;
}

void render_band(const Shot& shot, const Camera& camera, const Rect& band, const Vec2& jitter, GBuffer& gbuffer) {
  const Material& material = shot.material;
  Sampler sampler(camera, shot.profile.filtering, band, jitter);
  const std::vector<SampleRows> maps = sampler.sample(material.maps, material.window);
  const std::vector<SampleRows> skin = sampler.sample(material.skin, kWholeMesh);
  const std::vector<Plane> frames = camera.flat() ? std::vector<Plane>() : tangent_frames(sampler, band);
  for (int y = band.y0; y < band.y1; ++y) {
    Samples map_row;
    Samples skin_row;
    TangentFrames frame_row{};
    std::array<float*, kSurfaceChannelCount> out{};
    for (int channel = 0; channel < kChannelCount; ++channel) {
      map_row[channel] = maps[channel].row(y - band.y0);
      skin_row[channel] = skin[channel].row(y - band.y0);
    }
    for (size_t i = 0; i < frames.size(); ++i) frame_row[i] = frames[i].row(y);
    for (size_t channel = 0; channel < out.size(); ++channel) out[channel] = gbuffer.planes[channel].row(y);
    for (int channel = 0; channel < kChannelCount && y + 2 < band.y1; ++channel) {
      // Rows are too short for the processor to see the next coming.
      for (int x = 0; maps[channel].stride != 0 && x < band.width(); x += kMostLanes)
        __builtin_prefetch(maps[channel].row(y + 2 - band.y0) + x);
    }
    blend_decal(material.decal, shot.profile.blending, map_row, skin_row, frame_row, band.width(), out);
  }
  for (size_t axis = 0; axis < gbuffer.smooth_normal.size(); ++axis) {
    gbuffer.smooth_normal[axis].paste(frames[6 + axis], band);
  }
}

}  // namespace

GBuffer render_gbuffer(const Shot& shot, const Camera& camera, const Rect& pixels, const Vec2& jitter) {
  const Rect rect = pixels.grown(shot.apron(camera));
  GBuffer gbuffer{{}, std::vector<Plane>(camera.flat() ? 0 : 3), camera.mm_per_pixel()};
  for (Plane& plane : gbuffer.planes) plane = Plane(rect);
  for (Plane& plane : gbuffer.smooth_normal) plane = Plane(rect);
  for (int y = rect.y0; y < rect.y1; y += kBandRows) {
    render_band(shot, camera, rect.rows(y, std::min(rect.y1, y + kBandRows)), jitter, gbuffer);
  }
  return gbuffer;
}

std::vector<GBuffer> render_cycle(const Shot& shot, const Camera& camera, const Rect& pixels) {
  const std::vector<Vec2> jitter = shot.jitter();
  std::vector<GBuffer> cycle(jitter.size());
  parallel_for(cycle.size(), [&](size_t frame) { cycle[frame] = render_gbuffer(shot, camera, pixels, jitter[frame]); });
  return cycle;
}

void add_accent(const Shot& shot, const Camera& camera, const Vec2& jitter, Image& image) {
  if (!shot.material.accent) return;
  const Accent& accent = *shot.material.accent;
  const Rect rect = image.rect();
  Sampler sampler(camera, shot.profile.filtering, rect, jitter);
  const SampleRows mask = sampler.sample({&accent.mask, 1}, kWholeMesh)[0];
  for (int c = 0; c < 3; ++c) {
    const float glow = accent.ev * accent.colour[c];
    for (int y = rect.y0; y < rect.y1; ++y) {
      float* value = image.channels[c].row(y);
      const float* weight = mask.row(y - rect.y0);
      for (int i = 0; i < rect.width(); ++i) value[i] += saturate(weight[i]) * (glow - value[i]);
    }
  }
}

}  // namespace glintsim
