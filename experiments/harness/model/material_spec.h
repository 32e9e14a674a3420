// A material as its file describes it: nothing is baked or loaded yet.
#pragma once

#include <variant>

#include "bake/flakes/recipe.h"
#include "sim/formats/map_reader.h"

namespace glint {

// Among the notes of a bake, so that nobody is advised to fit it again.
constexpr std::string_view kFittedNote = "its mips were fitted by glintsim";

// A file, or constants, or neither.
struct MapSpec {
  std::optional<MapFile> file{};
  std::vector<float> constants{};
  RasterInfo info{};  // what the file's header says

  bool given() const { return file || !constants.empty(); }
  // Whether it is one image, for which an importer would make mips.
  bool is_bare() const { return file && !info.is_gpu_texture && info.level_count == 1; }
};

struct MapSet {
  MapSpec normal;
  MapSpec mask;
  MapSpec roughness;
  MapSpec metalness;
  MapSpec colour;

  const MapSpec& operator[](const MapRole& role) const;
  MapSpec& operator[](const MapRole& role);
  // The first that is a file, whose size and levels count; or null.
  const MapSpec* lead() const;
};

struct RegionSpec {
  std::string name;
  Box rect;
  std::optional<Box> measured{};  // where only a part of it is
  MapSpec coverage{};
};

struct RecipeSource {
  bool covers_window = false;
  double feather_mm = 1;
  std::vector<RegionRecipe> contents{};  // of each region; its place is the region's
  std::optional<AccentRecipe> accent{};
};

struct AccentMap {
  MapSpec mask;
  Rgb colour{};
  float ev = 10;
};

struct MapsSource {
  MapSet maps{};
  std::optional<AccentMap> accent{};
};

struct MaterialSpec {
  enum class Placement : std::uint8_t { kAssumed, kWindow, kConstants };

  std::string name;
  std::variant<RecipeSource, MapsSource> source;
  Size size = Recipe().size;
  Window window;
  bool scale_given = true;
  Placement placement = Placement::kWindow;  // how the file says where the texture lies
  std::optional<Finish> pigment;             // maps may leave it to be estimated
  std::vector<RegionSpec> regions;           // for maps, none means all that the decal covers
  Decal decal;
  MapSpec secondary_mask;
  MapSet skin;
  std::vector<std::string> notes;  // how its files were found

  // One of these is null.
  const RecipeSource* recipe() const { return std::get_if<RecipeSource>(&source); }
  const MapSet* maps() const;
  bool has_accent() const;

  size_t region_count() const { return std::max<size_t>(1, regions.size()); }
  std::string region_name(size_t region) const { return regions.empty() ? "all" : regions[region].name; }
  // Of the first region that has one.
  std::optional<uint64_t> own_seed(size_t first_region = 0) const;
  // Shifts every region's seed by the same amount, so that the first has this one and different ones stay different.
  void reseed(uint64_t seed);
  // Of a recipe: what the baker takes, but for the regions' coverage images.
  Recipe to_recipe() const;
  // Whether its maps come with mips, or as textures that a GPU would take as they are.
  bool has_stored_chain() const;
  // Of the files' level 0, or of the flakes alone, so no bake of it takes less.
  double least_bytes() const;
};

// As in "#e8c46a".
std::string colour_text(const Rgb& colour);

}  // namespace glint
