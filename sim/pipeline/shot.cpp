#include "sim/pipeline/shot.h"

#include <cmath>

#include "sim/stages/sample.h"

namespace glintsim {
namespace {

// A G-buffer and the dense path's images.
constexpr size_t kTileBytesPerPixelAndFrame = 20 * sizeof(float);

// Large enough that the apron is a small part of a tile, small enough to stay in the cache.
int tile_side(const Shot& shot, const Camera& camera) {
  return shot.method.tile_side > 0 ? shot.method.tile_side : std::clamp(8 * shot.apron(camera), 192, 768);
}

}  // namespace

std::vector<Light> default_lights() { return light_rings(std::array{10.0, 20.0, 30.0, 40.0, 50.0}, 12); }

Camera Shot::camera() const {
  if (scale.by_level()) return Camera::by_level(region_uv, material.window, material.size, scale.level);
  return Camera::by_framing(region_uv, material.window.mm_per_uv, scale.mm_per_pixel, scene.view, scene.lid);
}

Camera Shot::camera_at(int frame) const {
  const Motion& motion = scene.motion;
  return camera().moved({frame * motion.pan_pixels[0], frame * motion.pan_pixels[1]},
                        std::pow(1 + motion.pull_back_pct / 100, frame));
}

std::vector<Vec2> Shot::jitter() const { return jitter_cycle(scale.by_level() ? 1 : profile.jitter_frames); }

void Shot::add_needs(const Camera& camera, const Rect& pixels, TexelNeeds& needs) const {
  for (const Vec2& shift : jitter()) {
    Sampler(camera, profile.filtering, pixels.grown(apron(camera)), shift).add_needs(material.window, needs);
  }
}

std::vector<Rect> Shot::tiles(const Camera& camera) const {
  const Rect& all = camera.pixels();
  const int side = tile_side(*this, camera);
  const int columns = (all.width() + side - 1) / side;
  const int rows = (all.height() + side - 1) / side;
  const auto x_of = [&](int64_t column) { return all.x0 + static_cast<int>(column * all.width() / columns); };
  const auto y_of = [&](int64_t row) { return all.y0 + static_cast<int>(row * all.height() / rows); };
  std::vector<Rect> tiles;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      tiles.push_back({x_of(column), y_of(row), x_of(column + 1), y_of(row + 1)});
    }
  }
  return tiles;
}

size_t Shot::tile_bytes(const Camera& camera) const {
  const int side = tile_side(*this, camera);
  const Rect tile = {0, 0, std::min(side, camera.pixels().width()), std::min(side, camera.pixels().height())};
  return tile.grown(apron(camera)).area() * jitter().size() * kTileBytesPerPixelAndFrame;
}

MeasuredPixels::MeasuredPixels(const Camera& camera, const Rect& rect) : rect_(rect), count_(rect.area()) {
  if (camera.measures_all() && camera.pixels().holds(rect)) return;
  inside_.reserve(rect.area());
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; ++x) inside_.push_back(camera.measures(x, y) ? 1 : 0);
  }
  count_ = std::ranges::count(inside_, 1);
}

}  // namespace glintsim
