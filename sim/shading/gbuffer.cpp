#include "sim/shading/gbuffer.h"

#include "sim/core/parallel.h"

namespace glint {
namespace {

constexpr int kBandRows = 32;
constexpr int kCurvedBandRows = 4;  // each pixel has a point of its own, and those should stay in the cache

// Nine planes, as `TangentFrames` lists them.
std::vector<Plane> tangent_frames(Sampler& sampler, const Rect& band) {
  std::vector<Plane> planes(std::tuple_size_v<TangentFrames>);
  for (Plane& plane : planes) plane = Plane(band, 0);
  const auto& points = sampler.points();
  band.for_each([&](int x, int y) {
    const std::optional<SurfacePoint>& point = points[band.index(x, y)];
    if (!point) return;
    for (size_t i = 0; i < planes.size(); ++i) planes[i](x, y) = static_cast<float>(point->frame[i / 3][i % 3]);
  });
  return planes;
}

// The game scales the decal's own UVs, which start at the image's bottom left.
Window secondary_window(const Material& material) {
  Window window = material.window;
  const double scale = material.decal.secondary_uv_scale;
  window.uv = {window.uv.lerp({0, 1 - 1 / scale}), window.uv.lerp({1 / scale, 1})};
  return window;
}

Maps maps_seen(const Material& material, const Filtering& filtering, const Camera& camera, const Rect& pixels,
               std::span<const Vec2> jitters) {
  std::vector<LevelPart> parts;
  for (size_t frame = 0; material.draw && frame < jitters.size(); ++frame) {
    std::ranges::copy(Sampler(camera, filtering, pixels, jitters[frame]).parts_read(material.window, material.size),
                      std::back_inserter(parts));
  }
  return maps_holding(material, parts);
}

// `held` are the material's maps, with all that the band reads.
void blend_band(const Material& material, const Maps& held, const Blending& blending, Sampler& sampler,
                std::span<const Plane> frames, GBuffer& gbuffer) {
  const Rect band = sampler.pixels();
  // On a mesh the decal ends with its window, unless that is the whole of the UVs, which may tile.
  const Box& window = material.window.uv;
  const std::vector<SampleRows> maps = sampler.sample(
      held, material.window,
      sampler.camera().mesh() ? std::optional(window == kUnitBox ? window.grown(1000) : window) : std::nullopt);
  const std::vector<SampleRows> skin = sampler.sample(material.skin, kWholeMesh);
  const SampleRows secondary = material.decal.secondary_influence == 0
                                   ? SampleRows{}
                                   : sampler.sample({&material.secondary_mask, 1}, secondary_window(material))[0];
  for (int y = band.y0; y < band.y1; ++y) {
    Samples map_row;
    Samples skin_row;
    TangentFrames frame_row{};
    for (int channel = 0; channel < kChannelCount; ++channel) {
      map_row[channel] = maps[channel].row(y - band.y0);
      skin_row[channel] = skin[channel].row(y - band.y0);
    }
    for (size_t i = 0; i < frames.size(); ++i) frame_row[i] = frames[i].row(y);
    blend_decal(material.decal, blending, map_row, skin_row, frame_row, band.width(), gbuffer.out(band.x0, y),
                secondary.row(y - band.y0));
  }
}

// Off the lid nothing is drawn, whether a map there is a constant or not.
void finish_curved_band(Sampler& sampler, GBuffer& gbuffer) {
  const Rect band = sampler.pixels();
  const SurfacePoints& points = sampler.points();
  band.for_each([&](int x, int y) {
    const std::optional<SurfacePoint>& point = points[band.index(x, y)];
    gbuffer.set_geometry(x, y, point);
    if (point) return;
    for (Plane& plane : gbuffer.planes) plane(x, y) = 0;
  });
}

}  // namespace

std::vector<GBuffer> render_gbuffers(const Material& material, const Filtering& filtering, const Blending& blending,
                                     const Camera& camera, const Rect& pixels, std::span<const Vec2> jitters) {
  std::vector<GBuffer> gbuffers(jitters.size());
  for (GBuffer& gbuffer : gbuffers) {
    gbuffer = GBuffer::over(pixels, camera);
    gbuffer.is_one_of_many = gbuffers.size() > 1;
  }
  parallel_rows(pixels.y0, pixels.y1, camera.flat() ? kBandRows : kCurvedBandRows, [&](int first, int last) {
    const Rect band = pixels.rows(first, last);
    const Maps held = maps_seen(material, filtering, camera, band, jitters);
    for (size_t frame = 0; frame < jitters.size(); ++frame) {
      Sampler sampler(camera, filtering, band, jitters[frame]);
      blend_band(material, held, blending, sampler,
                 camera.flat() ? std::vector<Plane>() : tangent_frames(sampler, band), gbuffers[frame]);
      if (!camera.flat()) finish_curved_band(sampler, gbuffers[frame]);
    }
  });
  return gbuffers;
}

GBuffer survey_surface(const Material& material, const Filtering& filtering, const Blending& blending,
                       const Camera& camera, const Rect& pixels, SurfacePoints points) {
  Sampler sampler(camera, filtering, std::move(points));
  GBuffer gbuffer = GBuffer::over(sampler.pixels(), camera);
  if (sampler.pixels().empty()) return gbuffer;
  blend_band(material, maps_seen(material, filtering, camera, pixels, std::array<Vec2, 1>{}), blending, sampler, {},
             gbuffer);
  return gbuffer;
}

void add_accent(const Material& material, const Filtering& filtering, const Camera& camera, const Vec2& jitter,
                Image& image) {
  if (!material.accent) return;
  const Accent& accent = *material.accent;
  const Rect rect = image.rect();
  Sampler sampler(camera, filtering, rect, jitter);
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

}  // namespace glint
