#include "experiments/harness/study/runner.h"

#include <cmath>

#include "experiments/harness/study/assumptions.h"
#include "experiments/harness/study/measuring.h"
#include "sim/core/call.h"
#include "sim/core/parallel.h"

namespace glint {
namespace {

// A sweep of maps may have something to say of each.
constexpr size_t kMostNotesPerMaterial = 40;

struct Outcome {
  Buffer<Figure> figures;
  std::vector<std::string> notes;
  std::set<std::string> simd;
  size_t recalled_cells = 0;
  size_t measured_cells = 0;
};

// With enough jobs, a shard takes whole ones, so that no bake is done twice.
bool in_shard(const Shard& shard, size_t job_count, size_t job, std::optional<size_t> cell) {
  if (job_count >= shard.count) return job % shard.count == shard.index - 1;
  return !cell || (job + *cell) % shard.count == shard.index - 1;
}

Outcome run_job(const Experiment& experiment, const RunOptions& options, size_t index, MapCache& cache) {
  Outcome outcome;
  const size_t job_count = count_jobs(experiment);
  const bool first_of_material = index % (job_count / experiment.material_count) == 0;
  if (!in_shard(options.shard, job_count, index, {}) && !first_of_material) {
    report_progress(1);
    return outcome;
  }
  Job job(experiment, place_of_job(experiment, index), cache);
  outcome.notes = first_of_material ? describe_assumptions(experiment, job) : job.subject.notes();
  size_t cell = 0;
  std::erase_if(job.cells, [&](const Cell&) { return !in_shard(options.shard, job_count, index, cell++); });
  const std::vector<std::string> keys =
      options.journal != nullptr ? options.journal->recall(job, outcome.simd) : std::vector<std::string>();
  outcome.measured_cells = std::ranges::count_if(job.cells, [](const Cell& one) { return one.values.empty(); });
  outcome.recalled_cells = job.cells.size() - outcome.measured_cells;
  const Preview* preview = index == 0 && options.preview ? &*options.preview : nullptr;
  if (outcome.measured_cells == 0) report_progress(1);
  if (outcome.measured_cells > 0) outcome.simd.insert(simd_target());
  if (outcome.measured_cells > 0 || preview != nullptr) {
    TexelNeeds needs = needs_of_pending(job);
    if (preview != nullptr) preview->add_needs(job, needs);
    ChainMaps bakery(job.subject, job.chains, needs, job.seed, holding_for(job, needs, job_count));
    const auto record = [&](const Cell& done) {
      if (options.journal != nullptr) options.journal->record(keys[&done - job.cells.data()], done.values);
    };
    measure_pending(job, bakery, record,
                    preview != nullptr ? std::function<void()>([&] { preview->draw(job, bakery); }) : nullptr);
  }
  outcome.figures = job.figures();
  const auto lacks_a_figure = [](const Cell& own) {
    return std::ranges::any_of(own.values, [](double value) { return std::isnan(value); });
  };
  if (std::ranges::any_of(job.cells, lacks_a_figure))
    outcome.notes.emplace_back("sparkle_kept_pct is left out where the truth has no sparkle.");
  return outcome;
}

Run gather(const Experiment& experiment, std::span<std::optional<Outcome>> outcomes) {
  Run run{{.name = experiment.name, .sweep = experiment.sweep, .notes = experiment.notes}};
  Results& results = run.results;
  size_t figure_count = 0;
  for (const std::optional<Outcome>& outcome : outcomes) figure_count += outcome.value().figures.size();
  results.figures.reserve(figure_count);
  const size_t per_material = outcomes.size() / experiment.material_count;
  for (size_t first = 0; first < outcomes.size(); first += per_material) {
    const ptrdiff_t start = std::ssize(results.figures);
    const size_t most_notes = results.notes.size() + kMostNotesPerMaterial;
    for (std::optional<Outcome>& finished : outcomes.subspan(first, per_material)) {
      Outcome outcome = std::exchange(finished, std::nullopt).value();
      std::ranges::move(outcome.figures, std::back_inserter(results.figures));
      if (results.notes.size() < most_notes)
        std::ranges::for_each(outcome.notes, [&](const std::string& note) { results.note(note); });
      results.simd.merge(outcome.simd);
      run.recalled_cells += outcome.recalled_cells;
      run.measured_cells += outcome.measured_cells;
    }
    const auto point = [](const Figure& figure) { return figure.key.point; };
    const auto own = std::span(results.figures).subspan(start);
    if (!std::ranges::is_sorted(own, {}, point)) std::ranges::stable_sort(own, {}, point);
  }
  return run;
}

}  // namespace

Run run_experiment(const Experiment& experiment, const RunOptions& options) {
  const size_t largest = check_limits(experiment);
  std::vector<std::optional<Outcome>> outcomes(count_jobs(experiment));
  MapCache cache;
  // The largest goes first, so that a refusal comes before the rest of the work.
  const auto index_of = [&](size_t turn) { return turn == 0 ? largest : turn <= largest ? turn - 1 : turn; };
  try {
    parallel_jobs(outcomes.size(),
                  [&](size_t turn) { outcomes[index_of(turn)] = run_job(experiment, options, index_of(turn), cache); });
  } catch (const OverBudget&) {
    release_spare_memory();
    const TaskScope part(1 / static_cast<double>(outcomes.size()));
    for (size_t turn = 0; turn < outcomes.size(); ++turn) {
      const size_t index = index_of(turn);
      if (outcomes[index]) continue;
      const JobPlace place = place_of_job(experiment, index);
      within_budget("measuring " + experiment.material(place.material, place.point, place.seed).name,
                    [&] { outcomes[index] = run_job(experiment, options, index, cache); });
    }
  }
  return gather(experiment, outcomes);
}

}  // namespace glint
