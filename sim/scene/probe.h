// Light from all around, prefiltered as games do it (Karis 2013): for each roughness, the image is blurred by a GGX
// lobe as seen head on. At a roughness of 1 that lobe is the cosine, so the last map is the irradiance.
#pragma once

#include <span>

#include "sim/texture/colour.h"
#include "sim/texture/plane.h"
#include "sim/texture/window.h"

namespace glint {

class Probe {
 public:
  // Red, green and blue of a latitude-longitude image. Its top is up, and its middle lies behind the lid.
  explicit Probe(std::span<const PlanePtr> image, std::string file_hash = {});

  // Of the file that held the image.
  const std::string& file_hash() const { return file_hash_; }

  // Towards a direction in world axes, of any length.
  Rgb radiance(const std::array<float, 3>& direction, float roughness) const;
  // The most that this is, in any direction.
  Rgb brightest(float roughness) const;

 private:
  // Octahedral, with samples on its edges so that there is no seam.
  struct Map {
    int cells;
    Buffer<Rgb> samples;
    Rgb brightest;

    Rgb at(float s, float t) const;
  };

  template <class Read>
  Rgb between_maps(float roughness, const Read& read) const;

  std::string file_hash_;
  std::vector<Map> maps_;
};

}  // namespace glint
