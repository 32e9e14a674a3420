#include "bake/fit/fit.h"

namespace glint {

void fit_levels(const FitOptions&, Material&) {}

}  // namespace glint
