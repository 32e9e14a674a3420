#include "experiments/harness/study/measuring.h"

#include <deque>
#include <numeric>

#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/metrics/metrics.h"

namespace glint {
namespace {

bool is_truth(const Job& job, const Cell& cell) { return job.chains[cell.chain].kind == ChainSpec::Kind::kTruth; }

bool counts_flakes(const std::string& metric) { return metric == kCatalogueFlakes || metric == kDrawnFlakes; }

// At level 0 a cell reads that level alone, so chains that share its very planes share its figures.
bool same_level0(const Material& first, const Material& second) {
  return first.decal == second.decal &&
         std::ranges::equal(first.maps, second.maps, [&](const MipChain& one, const MipChain& other) {
           if (one.is_constant() || other.is_constant())
             return one.is_constant() == other.is_constant() && one.constant == other.constant;
           return one.size == first.size && one.levels[0] == other.levels[0];
         });
}

// Cells of one condition that are measured together: twins, or all of a region's that need the truth.
using CellGroup = std::vector<Cell*>;

std::vector<CellGroup> batches_of(Job& job, std::span<Cell* const> cells, std::span<const Material> materials) {
  std::vector<CellGroup> batches;
  std::map<std::pair<size_t, size_t>, size_t> with_truth;
  std::map<std::pair<size_t, size_t>, std::vector<size_t>> at_level0;
  for (Cell* cell : cells) {
    const std::pair place(cell->condition, cell->region);
    size_t batch = batches.size();
    if (is_truth(job, *cell) || needs_truth(job.metrics[cell->condition])) {
      batch = with_truth.try_emplace(place, batch).first->second;
    } else if (cell->scale.level == 0 && job.conditions[cell->condition].profile.filtering.dropped_mips == 0) {
      std::vector<size_t>& others = at_level0[place];
      const auto twin = std::ranges::find_if(others, [&](size_t other) {
        return same_level0(materials[batches[other][0]->chain], materials[cell->chain]);
      });
      batch = twin != others.end() ? *twin : others.emplace_back(batch);
    }
    (batch < batches.size() ? batches[batch] : batches.emplace_back()).push_back(cell);
  }
  return batches;
}

std::vector<Figures> measure_batch(const Job& job, const CellGroup& batch, const Material& source,
                                   std::span<const Material> materials) {
  const std::vector<std::string>& metrics = job.metrics[batch[0]->condition];
  if (!is_truth(job, *batch[0]) && !needs_truth(metrics))
    return {batch.size(), measure(job.renderer(*batch[0], materials[batch[0]->chain]), metrics)};
  std::deque<Renderer> renderers;
  std::vector<Comparands> groups;
  std::vector<std::pair<size_t, size_t>> places;
  for (const Cell* cell : batch) {
    auto group = std::ranges::find(groups, cell->scale, [](const Comparands& one) { return one.truth->scale(); });
    if (group == groups.end()) group = groups.insert(group, {{}, &renderers.emplace_back(job.truth(*cell, source))});
    places.emplace_back(group - groups.begin(), group->renderers.size());
    group->renderers.push_back(
        is_truth(job, *cell) ? group->truth : &renderers.emplace_back(job.renderer(*cell, materials[cell->chain])));
  }
  std::vector<std::vector<Figures>> measured = measure(groups, metrics);
  std::vector<Figures> figures;
  figures.reserve(places.size());
  for (const auto& [group, index] : places) figures.push_back(std::move(measured[group][index]));
  return figures;
}

void count_flakes(const Job& job, const Cell& cell, const Catalogue& catalogue, Figures& figures) {
  if (std::ranges::count(job.metrics[cell.condition], kDrawnFlakes) > 0 && !cell.scale.by_level())
    throw InputError("{} is counted by level; give levels and no framings", kDrawnFlakes);
  const ChainSpec& chain = job.chains[cell.chain];
  const auto select =
      chain.kind == ChainSpec::Kind::kBaked ? find_chain(job.subject.chain_name(chain, cell.region)).select : nullptr;
  const Selection drawn =
      select != nullptr ? select(catalogue, std::max(0, cell.scale.level)) : find_chain("nested").select(catalogue, 0);
  // A recipe has a patch for each region. Painted flakes belong to the region that they lie in.
  const bool painted = job.subject.spec().maps.has_value();
  const Shape& uv = job.subject.regions()[cell.region].uv;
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

}  // namespace

TexelNeeds needs_of_pending(const Job& job) {
  const Material& blank = job.subject.material();
  TexelNeeds needs(blank.size);
  for (const Cell& cell : job.cells) {
    if (!cell.values.empty()) continue;
    const std::vector<std::string>& metrics = job.metrics[cell.condition];
    add_needs(job.renderer(cell, blank), metrics, needs);
    if (needs_truth(metrics)) add_needs(job.truth(cell, blank), {}, needs);
  }
  return needs;
}

Holding holding_for(const Job& job, const TexelNeeds& needs) {
  // Each condition draws the texels again, so small maps that many read are better kept.
  constexpr size_t kMostConditions = 2;
  constexpr size_t kLargeTexels = size_t{1} << 22;
  const Material& blank = job.subject.material();
  const bool can_read =
      std::fmod(blank.window.rotation_half_turns, 1) == 0 && std::ranges::all_of(job.cells, [&](const Cell& cell) {
        return job.conditions[cell.condition].setup.storage == Storage::kFloat &&
               job.renderer(cell, blank).camera().upright();
      });
  return (job.conditions.size() <= kMostConditions || needs.texel_count() > kLargeTexels) && can_read
             ? Holding::kLittle
             : Holding::kEverything;
}

void measure_pending(Job& job, Bakery& bakery, const std::function<void(const Cell&)>& done,
                     const std::function<void()>& on_baked) {
  std::vector<std::string> keys;
  for (const Condition& condition : job.conditions) keys.push_back(bakery.key_of(condition));
  // In the keys' order, conditions that share a fit follow each other.
  std::map<std::string, std::vector<Cell*>> by_maps;
  if (on_baked) by_maps[keys[0]];
  for (Cell& cell : job.cells) {
    if (cell.values.empty()) by_maps[keys[cell.condition]].push_back(&cell);
  }
  for (const auto& [key, cells] : by_maps) {
    // A fit and the measuring each stand for half.
    const TaskScope part((key.starts_with(' ') ? 1.0 : 0.5) / static_cast<double>(by_maps.size()));
    const std::vector<Material>& materials = bakery.materials(job.conditions[cells.empty() ? 0 : cells[0]->condition]);
    const Catalogue* catalogue = std::ranges::any_of(job.metrics[0], counts_flakes) ? &bakery.catalogue() : nullptr;
    const std::vector<CellGroup> batches = batches_of(job, cells, materials);
    parallel_for(batches.size(), [&](size_t index) {
      std::vector<Figures> figures = measure_batch(job, batches[index], bakery.source(), materials);
      for (size_t i = 0; i < figures.size(); ++i) {
        Cell& cell = *batches[index][i];
        if (catalogue != nullptr) count_flakes(job, cell, *catalogue, figures[i]);
        for (const std::string& metric : job.metrics[cell.condition]) cell.values.push_back(figures[i].at(metric));
        done(cell);
      }
    });
    if (on_baked && key == keys[0]) on_baked();
  }
}

}  // namespace glint
