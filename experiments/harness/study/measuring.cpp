#include "experiments/harness/study/measuring.h"

#include <deque>
#include <numeric>

#include "experiments/harness/study/same_pictures.h"
#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/metrics/metrics.h"

namespace glint {
namespace {

bool counts_flakes(const std::string& metric) { return metric == kCatalogueFlakes || metric == kDrawnFlakes; }

// The cells that are measured together: all of a region's, under one condition, that need the truth; or one alone.
using CellGroup = std::vector<Cell*>;

std::vector<CellGroup> batches_of(const Job& job, std::span<Cell* const> cells) {
  std::vector<CellGroup> batches;
  std::map<std::pair<size_t, size_t>, size_t> with_truth;
  for (Cell* cell : cells) {
    size_t batch = batches.size();
    if (job.is_truth(*cell) || needs_truth(job.metrics[cell->condition]))
      batch = with_truth.try_emplace({cell->condition, cell->region}, batch).first->second;
    (batch < batches.size() ? batches[batch] : batches.emplace_back()).push_back(cell);
  }
  return batches;
}

std::vector<Figures> measure_batch(const Job& job, const CellGroup& batch, const Material& source,
                                   std::span<const Material> materials) {
  const std::vector<std::string>& metrics = job.metrics[batch[0]->condition];
  if (!job.is_truth(*batch[0]) && !needs_truth(metrics))
    return {measure(job.renderer(*batch[0], materials[batch[0]->chain]), metrics)};
  std::deque<Renderer> renderers;
  std::vector<Comparands> groups;
  std::vector<std::pair<size_t, size_t>> places;
  for (const Cell* cell : batch) {
    auto group = std::ranges::find(groups, cell->scale, [](const Comparands& one) { return one.truth->scale(); });
    if (group == groups.end()) group = groups.insert(group, {{}, &renderers.emplace_back(job.truth(*cell, source))});
    places.emplace_back(group - groups.begin(), group->renderers.size());
    group->renderers.push_back(
        job.is_truth(*cell) ? group->truth : &renderers.emplace_back(job.renderer(*cell, materials[cell->chain])));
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

Holding holding_for(const Job& job, const TexelNeeds& needs, size_t job_count) {
  // Each condition draws the texels again, and each later job finds its memory touched already. So small maps are
  // better held, where there are more than a few of either.
  constexpr size_t kFew = 4;
  constexpr size_t kLargeTexels = size_t{1} << 22;
  if (job.conditions.size() * job_count > kFew && needs.texel_count() <= kLargeTexels) return Holding::kEverything;
  const bool can_read = std::ranges::all_of(job.cells, [&](const Cell& cell) {
    return job.conditions[cell.condition].setup.storage == Storage::kFloat &&
           job.renderer(cell, job.subject.material()).camera().upright();
  });
  return can_read ? Holding::kLittle : Holding::kEverything;
}

void measure_pending(Job& job, ChainMaps& bakery, const std::function<void(const Cell&)>& done,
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
    const Twins twins(job, cells, materials);
    const std::vector<CellGroup> batches = batches_of(job, twins.firsts());
    parallel_for(batches.size(), [&](size_t index) {
      const std::vector<Figures> measured = measure_batch(job, batches[index], bakery.source(), materials);
      for (size_t i = 0; i < measured.size(); ++i) {
        for (Cell* cell : twins.like(batches[index][i])) {
          Figures figures = measured[i];
          if (catalogue != nullptr) count_flakes(job, *cell, *catalogue, figures);
          for (const std::string& metric : job.metrics[cell->condition]) cell->values.push_back(figures.at(metric));
          done(*cell);
        }
      }
    });
    if (on_baked && key == keys[0]) on_baked();
  }
}

}  // namespace glint
