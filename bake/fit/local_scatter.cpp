#include "bake/fit/local_scatter.h"

namespace glint {

Shader local_scatter(float own_share) {
  return [own_share](const LightPass& pass, const Rect& rect) {
    RgbBatch shine;
    Batch light;
    const RgbOut specular = shine.out();
    const RgbOut diffuse = {light.data()};
    const Batch zero{};
    const Batch one{1};
    const Batch roughness{0.5F};
    pass.gather(pass.lighting(), {zero.data(), zero.data(), one.data(), roughness.data()}, {}, 1, nullptr, &diffuse);
    const float from_neighbours = (1 - own_share) * light[0];

    Image image(rect, 3);
    for_each_run(rect, [&](int x, int y, int count) {
      const SurfaceSpan surface = pass.gbuffer().at(x, y);
      pass.gather(pass.lighting(), surface, {x, y}, count, &specular, &diffuse);
      own_or_else(light.data(), surface[kSurfaceMetalness], own_share, from_neighbours, count, light.data());
      add_diffuse(pass.lighting(), surface, shine.in(), grey(light), count, image.out(x, y));
    });
    return image;
  };
}

}  // namespace glint
