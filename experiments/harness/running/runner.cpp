#include "experiments/harness/running/runner.h"

#include <mutex>

#include "experiments/harness/running/assumptions.h"
#include "experiments/harness/running/journal.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

class Run {
 public:
  Run(const Experiment& experiment, const RunOptions& options)
      : experiment_(experiment),
        options_(options),
        results_(empty_results(experiment)),
        figures_(Job::count(experiment)) {}

  Results finish() && {
    // Jobs differ in size, so they start in waves, each with as many at once as its largest leaves room for.
    for (size_t next = 0; next < figures_.size();) next = run_wave(next);
    const size_t per_material = figures_.size() / experiment_.materials.size();
    results_.figures.reserve(finished_.size());
    for (size_t first = 0; first < figures_.size(); first += per_material) {
      const ptrdiff_t start = std::ssize(results_.figures);
      for (size_t job = first; job < first + per_material; ++job) {
        const auto part = std::span(finished_).subspan(figures_[job].first, figures_[job].count);
        results_.figures.insert(results_.figures.end(), part.begin(), part.end());
      }
      const auto point = [](const Figure& figure) { return figure.key.point; };
      const auto own = std::span(results_.figures).subspan(start);
      if (!std::ranges::is_sorted(own, {}, point)) std::ranges::stable_sort(own, {}, point);
    }
    return std::move(results_);
  }

 private:
  struct Part {
    size_t first = 0;
    size_t count = 0;
  };
  struct Prepared {
    std::shared_ptr<Job> job;
    std::vector<std::string> keys;
    double bytes = 0;
  };

  // With enough jobs, a shard takes whole ones, so that no bake is done twice.
  bool in_shard(size_t job, std::optional<size_t> cell) const {
    const auto [index, count] = options_.shard;
    if (figures_.size() >= count) return job % count == index - 1;
    return !cell || (job + *cell) % count == index - 1;
  }

  Prepared prepare(size_t index) {
    Prepared prepared;
    const bool first_of_material = index % (figures_.size() / experiment_.materials.size()) == 0;
    if (!in_shard(index, {}) && !first_of_material) return prepared;
    Job& job = *(prepared.job = std::make_shared<Job>(experiment_, index, cache_, options_.memory));
    if (first_of_material) note_assumptions(job, results_);
    size_t cell = 0;
    std::erase_if(job.cells(), [&](const Cell&) { return !in_shard(index, cell++); });
    if (options_.journal != nullptr) prepared.keys = options_.journal->recall(job, results_.simd);
    const bool pending = std::ranges::any_of(job.cells(), [](const Cell& one) { return one.values.empty(); });
    if (pending && options_.finished_only)
      throw InputError("the shards lack some cells of {}; run them again", job.subject().spec().name);
    if (pending) results_.simd.insert(simd_target());
    prepared.bytes = job.plan();
    options_.memory.require(prepared.bytes, fmt::format("measuring {}", job.subject().spec().name));
    return prepared;
  }

  void measure(size_t index, const Prepared& prepared) {
    double share_left = 1;
    if (prepared.job) {
      Job& job = *prepared.job;
      job.measure([&](const Cell& cell) {
        const std::scoped_lock lock(reporting_);
        if (options_.journal != nullptr)
          options_.journal->record(prepared.keys[&cell - job.cells().data()], cell.values);
        share_left -= 1.0 / static_cast<double>(job.cells().size());
        advance(1.0 / static_cast<double>(job.cells().size()));
      });
    }
    const std::vector<Figure> figures = prepared.job ? prepared.job->figures() : std::vector<Figure>();
    const std::scoped_lock lock(reporting_);
    figures_[index] = {finished_.size(), figures.size()};
    finished_.insert(finished_.end(), figures.begin(), figures.end());
    advance(share_left);
  }

  void advance(double share_of_a_job) {
    done_ += share_of_a_job / static_cast<double>(figures_.size());
    if (options_.progress) options_.progress(done_);
  }

  // Returns the first job that it left: one too large for this wave.
  size_t run_wave(size_t first) {
    Prepared next = held_ ? *std::exchange(held_, std::nullopt) : prepare(first);
    if (first + 1 == figures_.size()) {
      measure(first, next);
      return first + 1;
    }
    const auto threads = static_cast<double>(thread_count());
    const double at_once = std::clamp(std::floor(options_.memory.bytes() / std::max(1.0, next.bytes)), 1.0, threads);
    size_t index = first;
    parallel_jobs(static_cast<size_t>(at_once), [&]() -> std::function<void()> {
      if (index == figures_.size()) return nullptr;
      if (index > first) next = prepare(index);
      if (next.bytes * at_once > options_.memory.bytes() && index > first) {
        held_ = std::move(next);
        return nullptr;
      }
      return [this, job = index++, prepared = std::move(next)] { measure(job, prepared); };
    });
    return index;
  }

  const Experiment& experiment_;
  const RunOptions& options_;
  Results results_;
  // In the order that jobs end. A list for each would pin scraps of the heap between the maps of later jobs.
  std::vector<Figure> finished_;
  std::vector<Part> figures_;  // by job
  MapCache cache_;
  std::optional<Prepared> held_;
  std::mutex reporting_;
  double done_ = 0;
};

}  // namespace

Results empty_results(const Experiment& experiment) {
  Results results;
  results.name = experiment.name;
  const auto note_if_hiding = [&](const Node& document) {
    if (document.source->hides_built_in)
      results.note(fmt::format("This uses {}, not the built-in of the same name.", document.source->name));
  };
  note_if_hiding(experiment.document);
  std::ranges::for_each(experiment.materials, note_if_hiding);
  for (const SweepAxis& axis : experiment.axes) results.sweep.push_back({axis.key, axis.labels});
  return results;
}

Results run_experiment(const Experiment& experiment, const RunOptions& options) {
  return Run(experiment, options).finish();
}

}  // namespace glintsim
