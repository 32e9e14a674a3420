#include "experiments/harness/model/material_spec.h"

#include <utility>

#include <fmt/format.h>

#include "bake/flakes/catalogue.h"

namespace glint {

const MapSpec& MapSet::operator[](const MapRole& role) const {
  return *std::array{&normal, &mask, &roughness, &metalness,
                     &colour}[std::ranges::find(kMapRoles, role) - kMapRoles.begin()];
}

MapSpec& MapSet::operator[](const MapRole& role) { return const_cast<MapSpec&>(std::as_const(*this)[role]); }

const MapSpec* MapSet::lead() const {
  const auto* role = std::ranges::find_if(kMapRoles, [&](const MapRole& own) { return (*this)[own].file.has_value(); });
  return role != kMapRoles.end() ? &(*this)[*role] : nullptr;
}

const MapSet* MaterialSpec::maps() const { return recipe() == nullptr ? &std::get<MapsSource>(source).maps : nullptr; }

bool MaterialSpec::has_accent() const {
  return std::visit([](const auto& own) { return own.accent.has_value(); }, source);
}

std::optional<uint64_t> MaterialSpec::own_seed(size_t first_region) const {
  if (recipe() == nullptr) return std::nullopt;
  const std::vector<RegionRecipe>& contents = recipe()->contents;
  for (size_t i = 0; i < contents.size(); ++i) {
    const RegionRecipe& own = contents[(first_region + i) % contents.size()];
    const RegionRecipe& drawn = own.mirror_of ? contents[*own.mirror_of] : own;
    if (drawn.flakes) return drawn.flakes->seed;
    if (drawn.grain) return drawn.grain->seed;
  }
  return std::nullopt;
}

void MaterialSpec::reseed(uint64_t seed) {
  if (recipe() == nullptr) return;
  const uint64_t shift = seed - own_seed().value_or(seed);
  for (RegionRecipe& region : std::get<RecipeSource>(source).contents) {
    if (region.flakes) region.flakes->seed += shift;
    if (region.grain) region.grain->seed += shift;
  }
}

Recipe MaterialSpec::to_recipe() const {
  const auto& [covers_window, feather_mm, contents, accent] = std::get<RecipeSource>(source);
  Recipe whole = {window, size, pigment.value_or(default_pigment()), covers_window, feather_mm, contents, accent};
  for (size_t i = 0; i < regions.size(); ++i) whole.regions[i].uv = {regions[i].rect};
  return whole;
}

bool MaterialSpec::has_stored_chain() const {
  const auto brings_mips = [&](const MapRole& role) { return (*maps())[role].file && !(*maps())[role].is_bare(); };
  return maps() != nullptr && (maps()->lead() == nullptr || std::ranges::any_of(kMapRoles, brings_mips));
}

double MaterialSpec::least_bytes() const {
  if (recipe() != nullptr) return expected_flakes(to_recipe()) * sizeof(Flake);
  double floats = 0;
  for (const MapRole& role : kMapRoles) {  // a colour map may be grey
    const MapSpec& map = (*maps())[role];
    floats += map.file ? static_cast<double>(map.info.size.area()) * (role.is_normal() ? 2 : 1) : 0;
  }
  return floats * sizeof(float);
}

std::string colour_text(const Rgb& colour) {
  const auto code = [&](int c) { return to_byte(linear_to_srgb(colour[c])); };
  return fmt::format("#{:02x}{:02x}{:02x}", code(0), code(1), code(2));
}

}  // namespace glint
