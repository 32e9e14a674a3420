// An image that a caller holds in memory, as linear floats.
#pragma once

#include <mutex>

#include "sim/core/files.h"
#include "sim/formats/raster.h"

namespace glint {

class ArrayImage {
 public:
  // `levels[level][channel]`, from level 0.
  ArrayImage(std::string name, std::vector<std::vector<PlanePtr>> levels)
      : name_(std::move(name)), levels_(std::move(levels)) {}

  const std::string& name() const { return name_; }
  RasterInfo info() const;
  // A copy, as maps are interpreted in place.
  Raster raster() const;
  // An EXR of each level, which a study keeps and goes by. They are encoded on first use.
  const std::vector<InputFilePtr>& files() const;

 private:
  std::string name_;
  std::vector<std::vector<PlanePtr>> levels_;
  mutable std::mutex encoding_;
  mutable std::vector<InputFilePtr> files_;
};

}  // namespace glint
