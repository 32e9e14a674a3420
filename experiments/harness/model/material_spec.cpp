#include "experiments/harness/model/material_spec.h"

#include "bake/flakes/catalogue.h"

namespace glint {

std::optional<uint64_t> MaterialSpec::own_seed(size_t first_region) const {
  for (size_t i = 0; i < regions.size(); ++i) {
    const RegionRecipe& own = regions[(first_region + i) % regions.size()].recipe;
    const RegionRecipe& source = own.mirror_of ? regions[*own.mirror_of].recipe : own;
    if (source.flakes) return source.flakes->seed;
    if (source.grain) return source.grain->seed;
  }
  return std::nullopt;
}

void MaterialSpec::reseed(uint64_t seed) {
  const uint64_t shift = seed - own_seed().value_or(seed);
  for (RegionSpec& region : regions) {
    if (region.recipe.flakes) region.recipe.flakes->seed += shift;
    if (region.recipe.grain) region.recipe.grain->seed += shift;
  }
}

Recipe MaterialSpec::whole_recipe() const {
  Recipe whole = recipe;
  for (const RegionSpec& region : regions) whole.regions.push_back(region.recipe);
  return whole;
}

bool MaterialSpec::has_stored_chain() const {
  if (!maps) return false;
  const auto brings_mips = [](const MapSpec& map) {
    return map.file && (map.info.is_gpu_texture || map.info.level_count > 1);
  };
  return std::ranges::any_of(*maps, brings_mips) ||
         std::ranges::none_of(*maps, [](const MapSpec& map) { return map.file.has_value(); });
}

double MaterialSpec::least_bytes() const {
  double floats = 0;
  if (maps) {
    for (const MapSpec& map : *maps)  // a colour map may be grey
      floats += map.file ? static_cast<double>(map.info.size.area()) * (map.file->role.is_normal() ? 2 : 1) : 0;
    return floats * sizeof(float);
  }
  return expected_flakes(whole_recipe()) * sizeof(Flake);
}

}  // namespace glint
