#include "experiments/harness/study/same_pictures.h"

#include "sim/metrics/metrics.h"

namespace glint {
namespace {

bool same_where_read(const Material& first, const Material& second, const TexelNeeds& read) {
  const auto same = [&](const MipChain& one, const MipChain& other) {
    if (one.is_constant() || other.is_constant())
      return one.is_constant() == other.is_constant() && one.constant == other.constant;
    // The needs are those of a full chain of the material's size. Any other may read any of its levels.
    if (one.size != read.size() || one.level_count() != read.level_count() || other.level_count() != read.level_count())
      return one.levels == other.levels;
    for (int level = 0; level < read.level_count(); ++level) {
      if (!read[level].empty() && one.levels[level] != other.levels[level]) return false;
    }
    return true;
  };
  return first.decal == second.decal && std::ranges::equal(first.maps, second.maps, same);
}

}  // namespace

Twins::Twins(const Job& job, std::span<Cell* const> cells, std::span<const Material> materials) {
  // Cells that may be twins, and what each of them reads.
  struct Alike {
    std::vector<Cell*> firsts;
    std::optional<TexelNeeds> read;
  };
  std::map<std::tuple<size_t, size_t, int, double, double>, Alike> by_shot;
  for (Cell* cell : cells) {
    Cell* first = cell;
    // On a curved lid, any texel may be read.
    if (!job.is_truth(*cell) && job.conditions[cell->condition].setup.scene.lid.form == Lid::Form::kFlat) {
      const Scale& scale = cell->scale;
      Alike& alike = by_shot[{cell->condition, cell->region, scale.level, scale.mm_per_pixel, scale.distance_mm}];
      const Material& own = materials[cell->chain];
      if (!alike.firsts.empty() && !alike.read)
        add_needs(job.renderer(*cell, own), job.metrics[cell->condition], alike.read.emplace(own.size));
      const auto twin = std::ranges::find_if(alike.firsts, [&](const Cell* other) {
        return same_where_read(materials[other->chain], own, alike.read.value());
      });
      first = twin != alike.firsts.end() ? *twin : alike.firsts.emplace_back(cell);
    }
    if (first == cell) firsts_.push_back(cell);
    like_[first].push_back(cell);
  }
}

}  // namespace glint
