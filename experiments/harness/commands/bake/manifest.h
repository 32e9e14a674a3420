// The files of an export, and the material that names them.
#pragma once

#include <list>

#include "experiments/harness/commands/output_folder.h"
#include "experiments/harness/study/loaded_material.h"
#include "sim/formats/map_writer.h"
#include "sim/scene/mesh.h"

namespace glint {

struct MapFormat {
  std::string_view name;
  bool file_per_level;
  Bytes (*encode)(const StoredMap& map, int level, bool compress);
};

const MapFormat& find_map_format(std::string_view name);

// The material must outlive it.
class Manifest {
 public:
  Manifest(const LoadedMaterial& loaded, const Material& material, const MapFormat& format, bool is_fitted);

  // Returns the material as it reads back from those files. That can be loaded until the folder is committed.
  MaterialSpec write(bool compress, const Mesh* mesh, OutputFolder& output) const;

  size_t map_count() const { return files_.size() - images_.size(); }
  const MaterialSpec& spec() const { return spec_; }

  static std::string file_name(std::string_view name, const MapFormat& format, std::string_view level);

 private:
  MapSpec add(std::string_view name, const MapRole& role, const Maps& maps, Size size);
  MapSpec add_one(std::string_view name, const MipChain& chain, Size size, const MapFormat& format);
  MapSpec add(std::string_view name, StoredMap map, const MapFormat& format);

  MaterialSpec spec_;
  const MapFormat& format_;
  std::list<MipChain> images_;
  std::vector<std::tuple<std::string, StoredMap, const MapFormat*>> files_;
};

}  // namespace glint
