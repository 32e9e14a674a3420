// A material with its files loaded, and with what it leaves unsaid assumed.
#pragma once

#include "experiments/harness/model/material_spec.h"
#include "experiments/harness/study/map_cache.h"

namespace glint {

class LoadedMaterial {
 public:
  LoadedMaterial(std::shared_ptr<const MaterialSpec> spec, MapCache& cache);

  const MaterialSpec& spec() const { return *spec_; }
  // For a recipe, without its maps.
  const Material& material() const { return material_; }
  // Of a recipe, with its regions' coverage images.
  Recipe recipe() const;
  const Finish& pigment() const { return pigment_; }
  // The UVs of a region that are measured.
  Shape measured(size_t region) const;
  // What was assumed for want of a setting, and what is odd about the files.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void load_files(MapCache& cache);
  void assume_what_is_missing(const MapSet& maps);
  void describe_files(const MapSet& maps);
  void note(const std::string& text);

  std::shared_ptr<const MaterialSpec> spec_;
  Finish pigment_;
  Material material_;
  std::vector<Shape> shapes_;  // of the regions
  std::vector<std::string> notes_;
};

}  // namespace glint
