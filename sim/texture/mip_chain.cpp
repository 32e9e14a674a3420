#include "sim/texture/mip_chain.h"

namespace glint {

TexelNeeds TexelNeeds::everything(Size size) {
  TexelNeeds needs(size);
  for (int level = 0; level < needs.level_count(); ++level) needs.add(level, Rect::of(size.at_level(level)));
  return needs;
}

TexelNeeds TexelNeeds::exact(Size size) {
  TexelNeeds needs(size);
  needs.block_ = 1;
  return needs;
}

void TexelNeeds::add(int level, Rect texels) {
  if (texels.empty()) return;
  const auto fit = [&](int& first, int& last, int count) {
    const bool wraps = first < 0 || last > count;
    first = wraps ? 0 : first / block_ * block_;
    last = wraps ? count : std::min(count, (last + block_ - 1) / block_ * block_);
  };
  const Size whole = size_.at_level(level);
  fit(texels.x0, texels.x1, whole.width);
  fit(texels.y0, texels.y1, whole.height);
  rects_[level] = rects_[level] | texels;
}

TexelNeeds TexelNeeds::with_parents() const {
  TexelNeeds needs = *this;
  for (int level = level_count() - 1; level > 0; --level) {
    const Rect child = needs[level];
    const Size from = size_.at_level(level - 1);
    const Size to = size_.at_level(level);
    needs.add(level - 1, {child.x0 * from.width / to.width, child.y0 * from.height / to.height,
                          (child.x1 * from.width + to.width - 1) / to.width,
                          (child.y1 * from.height + to.height - 1) / to.height});
  }
  return needs;
}

int TexelNeeds::deepest_level() const {
  int level = level_count() - 1;
  while (level > 0 && rects_[level].empty()) --level;
  return level;
}

size_t TexelNeeds::texel_count() const {
  size_t count = 0;
  for (const Rect& rect : rects_) count += rect.area();
  return count;
}

}  // namespace glint
