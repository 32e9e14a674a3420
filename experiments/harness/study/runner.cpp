#include "experiments/harness/study/runner.h"

#include <cmath>

#include "experiments/harness/study/assumptions.h"
#include "experiments/harness/study/idle_settings.h"
#include "experiments/harness/study/measuring.h"
#include "experiments/harness/study/renderers.h"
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

// A job's points need not have one material: a mesh, for one, gives it its scale.
std::vector<std::vector<size_t>> group_by_material(std::span<const Cell> cells, Digester& digester) {
  std::vector<std::vector<size_t>> groups;
  for (size_t i = 0; i < cells.size(); ++i) {
    const auto same = std::ranges::find_if(
        groups, [&](const auto& group) { return digester.same(cells[group[0]].material, cells[i].material); });
    (same != groups.end() ? *same : groups.emplace_back()).push_back(i);
  }
  return groups;
}

class JobRun {
 public:
  JobRun(const Experiment& experiment, const RunOptions& options, size_t index)
      : experiment_(experiment),
        options_(options),
        index_(index),
        job_(plan_job(experiment, index)),
        states_(job_.cells.size()) {}

  Outcome run(bool states_assumptions, MapCache& cache) && {
    const std::vector<std::vector<size_t>> groups = group_by_material(job_.cells, digester_);
    for (const std::vector<size_t>& group : groups) {
      const TaskScope part(1 / static_cast<double>(groups.size()));
      const LoadedMaterial loaded(job_.cells[group[0]].material, cache);
      std::ranges::copy(states_assumptions && group[0] == 0 ? describe_assumptions(experiment_, job_, loaded.notes())
                                                            : loaded.notes(),
                        std::back_inserter(outcome_.notes));
      measure(loaded, recall(loaded, group),
              index_ == 0 && group[0] == 0 && options_.preview ? &*options_.preview : nullptr);
    }
    FigureMaker figures;
    bool lacks_a_figure = false;
    for (size_t i = 0; i < states_.size(); ++i) {
      figures.add(job_.cells[i], states_[i].values, states_[i].threshold, job_.points[i], job_.first.seed);
      lacks_a_figure =
          lacks_a_figure || std::ranges::any_of(states_[i].values, [](double value) { return std::isnan(value); });
    }
    outcome_.figures = std::move(figures).finish();
    if (lacks_a_figure) outcome_.notes.emplace_back("sparkle_kept_pct is left out where the truth has no sparkle.");
    return std::move(outcome_);
  }

 private:
  struct CellState {
    std::optional<Digest> key;
    Values values;  // none, outside the shard
    float threshold = 0;
  };

  // Returns those of the shard's cells that are still to be measured.
  std::vector<size_t> recall(const LoadedMaterial& loaded, std::span<const size_t> cells) {
    std::vector<size_t> pending;
    for (const size_t i : cells) {
      if (!in_shard(options_.shard, count_jobs(experiment_), index_, i)) continue;
      const Cell& cell = job_.cells[i];
      CellState& state = states_[i];
      state.threshold = threshold_of(loaded, *cell.setup).luminance;
      if (options_.journal != nullptr) state.key = Journal::key_of(cell, digester_);
      const std::optional<Journal::Entry> saved = state.key ? options_.journal->recall(*state.key) : std::nullopt;
      if (saved && saved->values.size() == cell.metrics->size()) {
        state.values = saved->values;
        outcome_.simd.insert(saved->simd);
        ++outcome_.recalled_cells;
      } else {
        pending.push_back(i);
        outcome_.simd.insert(simd_target());
        ++outcome_.measured_cells;
      }
    }
    return pending;
  }

  void measure(const LoadedMaterial& loaded, std::span<const size_t> pending, const Preview* preview) {
    if (pending.empty()) report_progress(1);
    if (pending.empty() && preview == nullptr) return;
    std::vector<Cell> cells;
    for (const size_t i : pending) cells.push_back(job_.cells[i]);
    TexelNeeds needs = needs_of(loaded, cells);
    const Cell& first = job_.cells[0];
    std::ranges::copy_if(job_.cells, std::back_inserter(cells), [&](const Cell& cell) {
      return preview != nullptr && cell.setup == first.setup && cell.region == 0;
    });
    const std::span<const Cell> shown = std::span(cells).subspan(pending.size());
    if (preview != nullptr) preview->add_needs(loaded, shown, needs);

    ChainMaps maps(loaded, cells, needs, holding_for(loaded, cells, needs, count_jobs(experiment_)));
    const auto keep = [&](size_t i, Values values) {
      CellState& state = states_[pending[i]];
      state.values = std::move(values);
      if (state.key) options_.journal->record(*state.key, state.values);
    };
    measure_cells(std::span(cells).first(pending.size()), maps, keep, first.setup.get());
    if (preview == nullptr) return;
    release_spare_memory();  // pictures cannot reuse the blocks that the search freed
    preview->draw(shown, maps);
  }

  const Experiment& experiment_;
  const RunOptions& options_;
  size_t index_;
  Job job_;
  std::vector<CellState> states_;
  Digester digester_;
  Outcome outcome_;
};

Outcome run_job(const Experiment& experiment, const RunOptions& options, size_t index, MapCache& cache) {
  const size_t job_count = count_jobs(experiment);
  const bool first_of_material = index % (job_count / experiment.material_count) == 0;
  if (first_of_material || in_shard(options.shard, job_count, index, {}))
    return JobRun(experiment, options, index).run(first_of_material, cache);
  report_progress(1);
  return {};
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
  const std::vector<std::string> idle = check_idle_settings(experiment);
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
      within_budget("measuring " + plan_job(experiment, index).first.material->name,
                    [&] { outcomes[index] = run_job(experiment, options, index, cache); });
    }
  }
  Run run = gather(experiment, outcomes);
  run.results.notes.insert_range(run.results.notes.begin(), idle);
  return run;
}

}  // namespace glint
