#pragma once

#include <vector>

#include "sim/texture/plane.h"

namespace glint {

// One channel at every level, or a constant.
struct MipChain {
  float constant = 0;
  Size size{};                     // of level 0
  std::vector<PlanePtr> levels{};  // null where a level was not needed, and empty where it is drawn on demand

  static MipChain uniform(float value) { return {value}; }
  bool is_constant() const { return levels.empty(); }
  int level_count() const { return static_cast<int>(levels.size()); }
};

// The texels wanted of each level; an empty rectangle for a level that is not.
class TexelNeeds {
 public:
  explicit TexelNeeds(Size size) : size_(size), rects_(size.full_levels()) {}
  static TexelNeeds everything(Size size);
  // Needs that do not grow to whole blocks.
  static TexelNeeds exact(Size size);

  // `texels` may run past the level's edges, where sampling wraps. Needs grow to whole 4 × 4 compression blocks.
  void add(int level, Rect texels);
  // Also what averaging reads: under each level, its texels in the level before.
  TexelNeeds with_parents() const;

  const Rect& operator[](int level) const { return rects_[level]; }
  Size size() const { return size_; }
  int level_count() const { return static_cast<int>(rects_.size()); }
  int deepest_level() const;  // that is needed; 0 if none is
  size_t texel_count() const;

 private:
  Size size_;
  int block_ = 4;
  std::vector<Rect> rects_;
};

}  // namespace glint
