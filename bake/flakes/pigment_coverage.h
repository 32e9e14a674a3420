// Where the pigment lies: 1 in any region, falling to 0 over the feather outside.
#pragma once

#include <span>

#include "bake/flakes/recipe.h"

namespace glint {

class PigmentCoverage {
 public:
  // Averages the levels under the first. That one is drawn when it is wanted.
  PigmentCoverage(Recipe recipe, const TexelNeeds& needs);

  // Gives maps their alpha, and takes their mask away where there is no pigment. Masks that were shared stay so.
  void apply(const TexelNeeds& needs, std::span<Maps> baked) const;

 private:
  Plane top_level(const Rect& rect) const;

  Recipe recipe_;
  std::vector<PlanePtr> levels_;
};

}  // namespace glint
