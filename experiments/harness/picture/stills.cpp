#include "experiments/harness/picture/stills.h"

#include <numeric>

#include "sim/core/parallel.h"

namespace glint {
namespace {

constexpr Direction kUsualLight = {30, 30};

}  // namespace

Rect framed(const Camera& camera, const std::optional<Vec2>& crop_mm, Size most) {
  const Rect all = camera.pixels();
  const auto pixels = [&](int axis, int limit) {
    return crop_mm ? std::clamp(static_cast<int>((*crop_mm)[axis] / camera.mm_per_pixel()), 1, limit) : limit;
  };
  const Size size = {pixels(0, std::min(most.width, all.width())), pixels(1, std::min(most.height, all.height()))};
  const int left = all.x0 + (all.width() - size.width) / 2;
  const int top = all.y0 + (all.height() - size.height) / 2;
  return {left, top, left + size.width, top + size.height};
}

Rect framed_on_mesh(const Camera& camera, Size screen, const std::optional<Vec2>& crop_mm) {
  const auto pixels = [&](double mm) { return static_cast<int>(std::clamp(mm / camera.mm_per_pixel(), 1.0, 16384.0)); };
  if (crop_mm) screen = {pixels((*crop_mm)[0]), pixels((*crop_mm)[1])};
  if (screen.area() == 0) return camera.pixels();
  const int left = static_cast<int>(camera.centre_pixel()[0]) - screen.width / 2;
  const int top = static_cast<int>(camera.centre_pixel()[1]) - screen.height / 2;
  return {left, top, left + screen.width, top + screen.height};
}

Light light_to_show(const Setup& setup, const std::optional<Direction>& chosen) {
  const std::vector<Light>& lights = setup.scene.lights;
  if (chosen) return {.from = *chosen, .roughness_shift = lights[0].roughness_shift};
  // A rig's turns lie either side of the middle one, and a probe's start from the first.
  if (lights[0].uniform || lights[0].has_vertical()) return lights[lights[0].rig ? lights.size() / 2 : 0];
  const Vec3 usual = kUsualLight.vector();
  return *std::ranges::max_element(lights, {}, [&](const Light& light) {
    return std::inner_product(usual.begin(), usual.end(), light.from.vector().begin(), 0.0);
  });
}

std::vector<Image> render_stills(const Renderer& renderer, const Rect& rect, std::span<const Light> lights,
                                 Stage stage) {
  std::vector<Image> pictures;
  for (size_t light = 0; light < lights.size(); ++light) pictures.push_back(Image::black(rect));
  // A motion runs over the whole region, whatever part of it is wanted.
  const std::vector<Rect> tiles =
      renderer.shows_last_frame() && !renderer.is_truth() ? std::vector{rect} : renderer.tiles(rect);
  parallel_for(tiles.size(), [&](size_t tile) {
    const std::unique_ptr<Still> still = renderer.still(tiles[tile]);
    parallel_for(lights.size(), [&](size_t light) {
      const Image part = still->picture(lights[light], stage);
      for (int c = 0; c < 3; ++c) pictures[light].channels[c].paste(part.channels[c], tiles[tile]);
    });
  });
  return pictures;
}

}  // namespace glint
