#include "sim/formats/array_image.h"

#include "sim/formats/exr.h"

namespace glint {

RasterInfo ArrayImage::info() const {
  return {.size = levels_[0][0]->rect().size(),
          .level_count = static_cast<int>(levels_.size()),
          .tag = CurveTag::kLinear,
          .is_signed = true,
          .is_float = true,
          .gpu_bits_per_texel = 32.0 * static_cast<double>(levels_[0].size())};
}

Raster ArrayImage::raster() const {
  Raster raster = {info(), std::vector<RasterLevel>(levels_.size())};
  for (size_t level = 0; level < levels_.size(); ++level) {
    std::ranges::transform(levels_[level], raster.levels[level].begin(), [](const PlanePtr& plane) {
      return std::make_shared<Plane>(plane->cropped(plane->rect()));
    });
  }
  return raster;
}

const std::vector<InputFilePtr>& ArrayImage::files() const {
  const std::scoped_lock lock(encoding_);
  for (size_t level = files_.size(); level < levels_.size(); ++level) {
    Bytes exr = encode_exr(levels_[level][0]->rect().size(), {&levels_[level], 1});
    files_.push_back(std::make_shared<const InputFile>(name_ + ".exr", std::move(exr)));
  }
  return files_;
}

}  // namespace glint
