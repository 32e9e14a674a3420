// A thin sample of the surface that a camera measures: a few pixels of each cell of about 4 mm.
#pragma once

#include "sim/shading/gbuffer.h"

namespace glint {

// Roberts's R2 sequence (2018) steps by these, and fills a square evenly.
constexpr Vec2 kR2Steps = {0.7548776662, 0.5698402910};

class Survey {
 public:
  // An area is 2 × 2 cells. A sequin of 6 mm fills under half of that, and so never passes for foil.
  static constexpr int kAreaCells = 2;
  static constexpr int kMostSamplesPerSide = 6;  // of a cell
  static constexpr int kMostAreaSamples = kAreaCells * kAreaCells * kMostSamplesPerSide * kMostSamplesPerSide;
  static constexpr int kLeastAreaSamples = 6;  // at the corner of a region, fewer might all lie on one flake

  // Its normal is in tangent space.
  using Sample = std::array<float, kSurfaceChannelCount>;

  // `place` is where in its pixel each sample lies.
  Survey(const Material& material, const Filtering& filtering, const Blending& blending, const Camera& camera,
         int samples_per_side, const Vec2& place);

  int cell_pixels() const { return cell_pixels_; }
  // At most.
  int area_samples() const { return kAreaCells * kAreaCells * samples_per_side_ * samples_per_side_; }
  const Rect& cells() const { return cells_; }
  // The cell that holds a pixel, or the nearest.
  Point cell_of(int x, int y) const;
  Rect pixels_of(const Rect& cells) const;
  // The areas that hold any of some cells, or a cell beside them: foil's last strip is most of no area. Each goes by
  // its first cell.
  Rect areas_near(const Rect& cells) const;
  Rect cells_of(const Rect& areas) const;
  // Calls `visit(sample, pixel)` on those of an area.
  template <class Visit>
  void for_each_sample(Point area, const Visit& visit) const {
    cells_of({area.x, area.y, area.x + 1, area.y + 1}).for_each([&](int x, int y) {
      for (const auto& [sample, pixel] : seen_[cells_.index(x, y)]) visit(sample, pixel);
    });
  }

 private:
  Rect pixels_;
  int cell_pixels_;
  int samples_per_side_;  // of a cell
  Rect cells_;
  std::vector<Buffer<std::pair<Sample, Point>>> seen_;  // for each cell
};

// The middle of a block of `step` × `step` pixels, or failing that any of its corners that sees the lid.
std::optional<SurfacePoint> trace_block(const Camera& camera, Point block, int step);
// Sets a pixel of a G-buffer to a sample that lies at a point of the lid.
void lay_sample(const Survey::Sample& sample, const SurfacePoint& point, Point at, GBuffer& surface);
// All of it is off the lid, until samples are laid.
GBuffer blank_surface(const Rect& rect, const Camera& camera);

}  // namespace glint
