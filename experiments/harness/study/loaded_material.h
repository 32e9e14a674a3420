// A material with its files loaded, and with what it leaves unsaid assumed.
#pragma once

#include "experiments/harness/model/chain_spec.h"
#include "experiments/harness/study/map_cache.h"

namespace glint {

struct Region {
  std::string name;
  Shape uv;
};

class LoadedMaterial {
 public:
  LoadedMaterial(MaterialSpec spec, MapCache& cache);

  const MaterialSpec& spec() const { return spec_; }
  // For a recipe, without its maps.
  const Material& material() const { return material_; }
  const Finish& pigment() const { return spec_.recipe.pigment; }
  const std::vector<Region>& regions() const { return regions_; }
  // What was assumed for want of a setting, and what is odd about the files.
  const std::vector<std::string>& notes() const { return notes_; }

  // From now on, only this part of a region is measured.
  void narrow_region(size_t region, const Box& uv);
  std::string_view chain_name(const ChainSpec& chain, size_t region) const;

 private:
  void load_files(MapCache& cache);
  void assume_what_is_missing();
  void describe_files();
  void note(const std::string& text);

  MaterialSpec spec_;
  Material material_;
  std::vector<Region> regions_;
  std::vector<std::string> notes_;
};

// Where none is asked for: the stored mips; for maps that have none, `for_bare_maps`; and for a recipe, each region's
// own chain or else `for_recipe`.
ChainSpec default_chain(const MaterialSpec& spec, std::string_view for_recipe = "nested",
                        std::string_view for_bare_maps = "box");

int level_count(const MaterialSpec& spec, const ChainSpec& chain);

}  // namespace glint
