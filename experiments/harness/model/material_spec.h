// A material as its file describes it: nothing is baked or loaded yet.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "bake/flakes/recipe.h"
#include "sim/formats/map_reader.h"

namespace glint {

// Among the notes of a bake, so that nobody is advised to fit it again.
constexpr std::string_view kFittedNote = "its mips were fitted by glintsim";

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
  enum class Placement : std::uint8_t { kAssumed, kWindow, kConstants };

  std::string name;
  std::function<std::string()> digest;  // of every setting, of its files' contents, and of its seed
  Recipe recipe;                    // without its regions; for maps, only the window, the size and the pigment count
  std::vector<RegionSpec> regions;  // for maps, none means all that the decal covers
  std::optional<MapSpecs> maps;
  MapSpecs skin;
  Decal decal;
  MapSpec secondary_mask;
  MapSpec accent_mask;  // of maps; its colour and factor are in the recipe
  bool pigment_given = true;
  bool scale_given = true;
  Placement placement = Placement::kWindow;  // how the file says where the texture lies
  std::vector<std::string> notes;            // how its files were found

  // Of the first region that has one.
  std::optional<uint64_t> own_seed(size_t first_region = 0) const;
  // Shifts every region's seed by the same amount, so that the first has this one and different ones stay different.
  void reseed(uint64_t seed);
  // With its regions.
  Recipe whole_recipe() const;
  // Whether its maps come with mips, or as textures that a GPU would take as they are.
  bool has_stored_chain() const;
  // Of the files' level 0, or of the flakes alone, so no bake of it takes less.
  double least_bytes() const;
};

}  // namespace glint
