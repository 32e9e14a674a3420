#include "experiments/harness/study/same_pictures.h"

#include "experiments/harness/study/renderers.h"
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

std::vector<CellGroup> group_same_pictures(std::span<const Cell* const> cells, ChainMaps& maps) {
  // Cells that differ in their chain alone, and what each of them reads.
  struct Candidates {
    std::vector<size_t> groups;
    std::optional<TexelNeeds> read;
  };
  std::map<Digest, Candidates> but_for_chain;
  Digester digester;
  std::vector<CellGroup> groups;
  for (const Cell* cell : cells) {
    size_t group = groups.size();
    // On a curved lid, any texel may be read.
    if (!cell->is_truth() && cell->setup->scene.lid.form == Lid::Form::kFlat) {
      Cell shot = *cell;
      shot.material = nullptr;  // they share it
      shot.chain = nullptr;
      Candidates& others = but_for_chain[digester(shot)];
      const Material& own = maps.of(*cell);
      if (!others.groups.empty() && !others.read)
        add_needs(renderer_of(maps.loaded(), *cell, own), *cell->metrics, others.read.emplace(own.size));
      const auto same = std::ranges::find_if(others.groups, [&](size_t other) {
        return same_where_read(maps.of(*groups[other][0]), own, others.read.value());
      });
      group = same != others.groups.end() ? *same : others.groups.emplace_back(group);
    }
    (group < groups.size() ? groups[group] : groups.emplace_back()).push_back(cell);
  }
  return groups;
}

}  // namespace glint
