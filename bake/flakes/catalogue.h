// Every flake of a material, before any level is drawn. Positions are in mm from the window's corner.
#pragma once

#include "bake/flakes/recipe.h"

namespace glint {

constexpr double kHexagonArea = 0.649519052838329;  // 3√3 / 8, for a width of 1 from corner to corner

struct Flake {
  Vec2 centre{};
  double width_mm = 0;
  double aspect = 1;
  double key = 0;                      // lower keys lie on top, and stay longest
  std::array<float, 2> axis = {1, 0};  // of its length
  std::array<float, 2> normal{};
  Finish finish;
  // The cap trims the long tail of fine glitter's sizes, as in the published tables. It spares flakes meant to be wide.
  bool meant_wide = true;

  double area_at(double width) const { return kHexagonArea * aspect * width * width; }
};

// A region's flakes, and what its chains need to know of them.
struct Patch {
  Shape mm;
  Buffer<Flake> flakes{};  // by key
  double cover = 0;
  double median_width_mm = 0;
  double widest_mm = 0;
  double retention = FlakeRecipe().retention;
  double cap_mm = FlakeRecipe().cap_mm;
  double area_mm2 = 0;  // over which `cover` holds
  Finish pigment{};
  Finish sheen{};  // the flakes, blurred into one surface
  std::optional<GrainRecipe> grain{};
  std::string chain{};
};

// What flakes that were found in maps look like there.
struct PaintedFlakes {
  std::array<PlanePtr, kAlpha> top;  // level 0
  PlanePtr widths_mm;                // of the flake that each texel belongs to, or 0
  double median_width_mm = 0;
  double widest_mm = 0;
};

struct Catalogue {
  Window window;
  Size size;
  Maps ground;  // what lies under the flakes
  std::vector<Patch> patches;
  // Of painted flakes that the colour's alpha cuts out of their ground: their own alpha.
  std::optional<float> cut_out_alpha{};
  std::optional<PaintedFlakes> painted{};

  Vec2 texel_mm(int level) const { return window.texel_mm(size.at_level(level)); }
  double texel_side_mm(int level) const { return window.texel_side_mm(size.at_level(level)); }
  Rect texels(const Patch& patch, int level) const {
    return patch.mm.box.cells(texel_mm(level)) & Rect::of(size.at_level(level));
  }
};

// The mean of the Poisson count.
double expected_flakes(const FlakeRecipe& recipe, double area_mm2);
double expected_flakes(const Recipe& recipe);

Catalogue draw_catalogue(const Recipe& recipe);

// `tilt_variance` is E[sin² tilt].
Finish blurred_flakes(const Finish& mean, double tilt_variance);

}  // namespace glint
