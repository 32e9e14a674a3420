// A thin sample of the surface that a camera measures: a few pixels of each cell of about 4 mm.
#pragma once

#include "sim/shading/gbuffer.h"

namespace glint {

class Survey {
 public:
  static constexpr int kCellSamples = 9;
  // An area is 2 × 2 cells. A sequin of 6 mm fills under half of that, and so never passes for foil.
  static constexpr int kAreaCells = 2;
  static constexpr int kAreaSamples = kAreaCells * kAreaCells * kCellSamples;

  // Its normal is in tangent space.
  using Sample = std::array<float, kSurfaceChannelCount>;
  struct Cell {
    std::array<Sample, kCellSamples> samples;
    std::array<Point, kCellSamples> pixels;
    int count = 0;
  };

  Survey(const Material& material, const Filtering& filtering, const Blending& blending, const Camera& camera);

  int cell_pixels() const { return cell_pixels_; }
  const Rect& cells() const { return cells_; }
  const Cell& at(int x, int y) const { return seen_[cells_.index(x, y)]; }
  // The cell that holds a pixel, or the nearest.
  Point cell_of(int x, int y) const;
  Rect pixels_of(const Rect& cells) const;
  // The areas that hold any of some cells. Each goes by its first cell.
  Rect areas_over(const Rect& cells) const;
  Rect cells_of(const Rect& areas) const;

 private:
  Rect pixels_;
  int cell_pixels_;
  Rect cells_;
  Buffer<Cell> seen_;
};

}  // namespace glint
