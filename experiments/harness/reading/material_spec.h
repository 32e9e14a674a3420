// A material as its file describes it: nothing is baked or loaded yet.
#pragma once

#include <array>
#include <optional>

#include "bake/recipe.h"
#include "experiments/harness/settings/fields.h"
#include "sim/formats/map_reader.h"

namespace glintsim {

// A file, or constants, or neither.
struct MapSpec {
  std::optional<MapFile> file;
  std::vector<float> constants;
  RasterInfo info;

  bool given() const { return file || !constants.empty(); }
};

// In the order of kMapRoles.
using MapSpecs = std::array<MapSpec, kMapRoles.size()>;

struct RegionSpec {
  std::string name;
  RegionRecipe recipe;
  std::optional<Box> measured;  // where only a part of it is
  MapSpec coverage;
};

struct MaterialSpec {
  std::string name;
  Recipe recipe;                    // without its regions; for maps, only the window, the size and the pigment count
  std::vector<RegionSpec> regions;  // for maps, none means all that the decal covers
  std::optional<MapSpecs> maps;
  MapSpecs skin;
  Decal decal;
  MapSpec accent_mask;  // of maps; its colour and factor are in the recipe
  bool pigment_given = true;
  bool scale_given = true;

  // Of the first region that has one.
  std::optional<uint64_t> own_seed(size_t first_region = 0) const;
  // Shifts every region's seed by the same amount, so that the first has this one and different ones stay different.
  void reseed(uint64_t seed);
  // With its regions.
  Recipe whole_recipe() const;
};

// Gives a recipe the regions and region names that it has by default, so that a setting can name them.
void add_default_regions(Node& material);

// Resolves the tree in place: see Fields.
MaterialSpec read_material(Node& material);

// The parts of `read_material`.
void read_regions(Node& list, bool confined, MaterialSpec& spec);
MapSpec read_map_spec(Node& node, const MapRole& role);
MapSpecs read_map_specs(Node& node, std::string_view what);
// Returns whether it gave the game's UV constants.
bool read_decal(Node& node, MaterialSpec& spec);

}  // namespace glintsim
