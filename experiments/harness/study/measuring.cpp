#include "experiments/harness/study/measuring.h"

#include <cmath>
#include <deque>
#include <set>

#include "experiments/harness/study/renderers.h"
#include "experiments/harness/study/same_pictures.h"
#include "sim/core/call.h"
#include "sim/core/error.h"
#include "sim/core/parallel.h"
#include "sim/metrics/metrics.h"

namespace glint {
namespace {

bool counts_flakes(const Cell* cell) {
  return std::ranges::any_of(*cell->metrics,
                             [](const std::string& name) { return name == kCatalogueFlakes || name == kDrawnFlakes; });
}

bool reads_truth(const Cell& cell) { return cell.is_truth() || needs_truth(*cell.metrics); }

// What is measured together: the cells that read the truth and differ in chain and scale only; or one alone.
using CellBatch = std::vector<const CellGroup*>;

std::vector<CellBatch> batches_of(std::span<const CellGroup> groups) {
  std::vector<CellBatch> batches;
  std::map<Digest, size_t> with_truth;
  Digester digester;
  for (const CellGroup& group : groups) {
    size_t batch = batches.size();
    if (Cell shared = *group[0]; reads_truth(shared)) {
      shared.material = nullptr;  // they all share it
      shared.chain = nullptr;
      shared.scale = {};
      batch = with_truth.try_emplace(digester(shared), batch).first->second;
    }
    (batch < batches.size() ? batches[batch] : batches.emplace_back()).push_back(&group);
  }
  return batches;
}

std::vector<Figures> measure_batch(const CellBatch& batch, ChainMaps& maps) {
  const LoadedMaterial& loaded = maps.loaded();
  const Cell& first = *batch[0]->front();
  if (!reads_truth(first)) return {measure(renderer_of(loaded, first, maps.of(first)), *first.metrics)};

  std::deque<Renderer> renderers;
  std::vector<Comparands> groups;
  std::vector<std::pair<size_t, size_t>> places;
  for (const CellGroup* same : batch) {
    const Cell& cell = *same->front();
    auto group = std::ranges::find(groups, cell.scale, [](const Comparands& one) { return one.truth->scale(); });
    if (group == groups.end())
      group = groups.insert(group, {{}, &renderers.emplace_back(truth_of(loaded, cell, maps.source()))});
    const Renderer* own =
        cell.is_truth() ? group->truth : &renderers.emplace_back(renderer_of(loaded, cell, maps.of(cell)));
    // Two points of a sweep may have the same truth.
    const auto known = std::ranges::find(group->renderers, own);
    places.emplace_back(group - groups.begin(), known - group->renderers.begin());
    if (known == group->renderers.end()) group->renderers.push_back(own);
  }
  const std::vector<std::vector<Figures>> measured = measure(groups, *first.metrics);
  std::vector<Figures> figures;
  figures.reserve(places.size());
  for (const auto& [group, index] : places) figures.push_back(measured[group][index]);
  return figures;
}

void count_flakes(const LoadedMaterial& loaded, const Cell& cell, const Catalogue& catalogue, Figures& figures) {
  if (std::ranges::contains(*cell.metrics, kDrawnFlakes) && !cell.scale.by_level())
    throw InputError("{} is counted by level; give levels and no framings", kDrawnFlakes);
  const auto select = cell.chain->kind == ChainSpec::Kind::kBaked ? find_chain(cell.chain_name()).select : nullptr;
  const Selection drawn =
      select != nullptr ? select(catalogue, std::max(0, cell.scale.level)) : find_chain("nested").select(catalogue, 0);
  // A recipe has a patch for each region. Painted flakes belong to the region that they lie in.
  const bool painted = cell.material->maps() != nullptr;
  const Shape uv = loaded.measured(cell.region);
  const Box mm = catalogue.window.to_mm(uv.box);
  const auto counts = [&](const Flake& flake) { return !painted || uv.holds(uv.box.lerp(mm.fraction(flake.centre))); };
  for (size_t patch = 0; patch < drawn.size(); ++patch) {
    if (!painted && patch != cell.region) continue;
    figures[std::string(kCatalogueFlakes)] +=
        static_cast<double>(std::ranges::count_if(catalogue.patches[patch].flakes, counts));
    figures[std::string(kDrawnFlakes)] += static_cast<double>(
        std::ranges::count_if(drawn[patch], [&](const Stamp& stamp) { return counts(*stamp.flake); }));
  }
}

// Of cells whose maps have one key.
void measure_with_one_key(const CellGroup& cells, ChainMaps& maps,
                          const std::function<void(const Cell&, Values)>& done) {
  maps.of(*cells[0]);  // before several threads ask
  const Catalogue* catalogue = std::ranges::any_of(cells, counts_flakes) ? &maps.catalogue() : nullptr;
  const std::vector<CellGroup> groups = group_same_pictures(cells, maps);
  const std::vector<CellBatch> batches = batches_of(groups);
  parallel_for(batches.size(), [&](size_t index) {
    const std::vector<Figures> measured = measure_batch(batches[index], maps);
    for (size_t i = 0; i < measured.size(); ++i) {
      for (const Cell* cell : *batches[index][i]) {
        Figures figures = measured[i];
        if (counts_flakes(cell)) count_flakes(maps.loaded(), *cell, *catalogue, figures);
        Values values;
        for (const std::string& metric : *cell->metrics) values.push_back(figures.at(metric));
        done(*cell, std::move(values));
      }
    }
  });
}

}  // namespace

TexelNeeds needs_of(const LoadedMaterial& loaded, std::span<const Cell> cells) {
  const Material& blank = loaded.material();
  TexelNeeds needs(blank.size);
  for (const Cell& cell : cells) {
    add_needs(renderer_of(loaded, cell, blank), *cell.metrics, needs);
    if (needs_truth(*cell.metrics)) add_needs(truth_of(loaded, cell, blank), *cell.metrics, needs);
  }
  return needs;
}

Holding holding_for(const LoadedMaterial& loaded, std::span<const Cell> cells, const TexelNeeds& needs,
                    size_t job_count) {
  // Each setup draws the texels again, and each later job finds its memory touched already. So small maps are better
  // held, where there are more than a few of either.
  constexpr size_t kFew = 4;
  constexpr size_t kLargeTexels = size_t{1} << 22;
  std::set<const Setup*> setups;
  for (const Cell& cell : cells) setups.insert(cell.setup.get());
  if (setups.size() * job_count > kFew && needs.texel_count() <= kLargeTexels) return Holding::kEverything;
  const bool can_read = std::ranges::all_of(cells, [&](const Cell& cell) {
    return cell.setup->storage == Storage::kFloat && renderer_of(loaded, cell, loaded.material()).camera().upright();
  });
  return can_read ? Holding::kLittle : Holding::kEverything;
}

void measure_cells(std::span<const Cell> cells, ChainMaps& maps, const std::function<void(size_t, Values)>& done,
                   const Setup* last) {
  const ChainMaps::Key last_key = last != nullptr ? maps.key_of(*last) : ChainMaps::Key();
  // In this order, setups that share a fit follow each other.
  std::map<std::tuple<bool, Digest, bool, Storage>, CellGroup> by_key;
  for (const Cell& cell : cells) {
    const auto [fit, storage] = maps.key_of(*cell.setup);
    by_key[{fit == last_key.first, fit, storage == last_key.second, storage}].push_back(&cell);
  }
  for (const auto& [key, own] : by_key) {
    // A fit and the measuring each stand for half.
    const TaskScope part((std::get<Digest>(key).empty() ? 1.0 : 0.5) / static_cast<double>(by_key.size()));
    measure_with_one_key(own, maps,
                         [&](const Cell& cell, Values values) { done(&cell - cells.data(), std::move(values)); });
  }
}

std::vector<Values> measure_cells(std::span<const Cell> cells, ChainMaps& maps) {
  std::vector<Values> all(cells.size());
  measure_cells(cells, maps, [&](size_t index, Values values) { all[index] = std::move(values); });
  return all;
}

void FigureMaker::add(const Cell& cell, const Values& values, float threshold, uint32_t point,
                      std::optional<uint64_t> seed) {
  const auto label = [&](std::string_view text) { return labels_.try_emplace(std::string(text), text).first->second; };
  FigureKey key = {label(cell.material->name),
                   label(cell.region_name()),
                   label(cell.chain_name()),
                   label(cell.setup->profile.name),
                   {},
                   cell.scale.level,
                   point,
                   cell.scale.mm_per_pixel,
                   label(cell.setup->condition.name)};
  for (size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) continue;
    key.metric = label((*cell.metrics)[i]);
    figures_.push_back({key, seed ? seed : cell.material->own_seed(cell.region), values[i], threshold});
  }
}

}  // namespace glint
