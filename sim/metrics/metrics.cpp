#include "sim/metrics/metrics.h"

#include <deque>

#include "sim/core/call.h"
#include "sim/core/names.h"
#include "sim/metrics/passes.h"
#include "sim/metrics/stills.h"

namespace glint {

namespace {

struct Metric {
  std::string_view name;  // one that ends in _N stands for any with a whole number there
  unsigned reads = 0;
  const MetricPass* pass = nullptr;
};

constexpr std::array kMetrics = {
    Metric{"sparkle_pct", kSparkles},
    Metric{"sparkle_before_pct", kSparkles},
    Metric{"flicker_pct", kSparkles},
    Metric{"sparkles_per_cm2", kSparkles | kSparkleGroups},
    Metric{"sparkle_width_mm", kSparkles | kSparkleGroups},
    Metric{"sparkle_kept_pct", kSparkles | kTruthToo},
    Metric{"peak_kept_pct", kPeak | kTruthToo},
    Metric{"flip_error", kFlip | kTruthToo},
    Metric{"grain_error_pct", kColours | kTruthToo},
    Metric{"colour_error", kColours | kTruthToo},
    Metric{"pixel_error", kColours | kTruthToo},
    Metric{"mean_luminance", kLuminance},
    Metric{"flakes", 0, &kTrackingPass},
    Metric{"faded_pct", 0, &kTrackingPass},
    Metric{"tilt_median_deg", 0, &kTrackingPass},
    Metric{"with_skin_pct", 0, &kTrackingPass},
    Metric{"flashing_mean_pct", 0, &kTrackingPass},
    Metric{"flashing_peak_pct", 0, &kTrackingPass},
    Metric{"twinkle", 0, &kTrackingPass},
    Metric{"flashing_pixels_pct", 0, &kTrackingPass},
    Metric{"speckle", 0, &kShimmerPass},
    Metric{"speckle_after", 0, &kShimmerPass},
    Metric{"pinpoints_pct", 0, &kShimmerPass},
    Metric{"grain_twinkle", 0, &kShimmerPass},
    Metric{"sheen_N", 0, &kShimmerPass},
    Metric{"moving_sparkle_pct", 0, &kMotionPass},
    Metric{"motion_survival_pct", kSparkles, &kMotionPass},
    Metric{"sparkle_pct_frame_N", 0, &kMotionPass},
    Metric{"stylised_accent_pct", 0, &kAccentPass},
    Metric{kCatalogueFlakes},
    Metric{kDrawnFlakes},
};

// With the name as results spell it.
std::pair<const Metric*, std::string> find_metric(std::string_view name) {
  const std::string folded = fold_name(name);
  for (const Metric& metric : kMetrics) {
    if (metric.name.ends_with("_N")) {
      const std::string_view prefix = metric.name.substr(0, metric.name.size() - 1);
      if (const int number = number_after(fold_name(prefix), folded); number >= 0)
        return {&metric, fmt::format("{}{}", prefix, number)};
    } else if (fold_name(metric.name) == folded) {
      return {&metric, std::string(metric.name)};
    }
  }
  std::vector<std::string> known(kMetrics.size());
  std::ranges::transform(kMetrics, known.begin(), &Metric::name);
  throw InputError("{}", unknown_name_message("metric", name, known));
}

// The work that some metrics take.
struct Work {
  unsigned reads = 0;
  unsigned last_frame_reads = 0;  // in a motion, that is what is compared with the truth
  std::map<const MetricPass*, std::vector<std::string>> passes;

  Work(MetricNames names, bool moves) {
    for (const std::string& name : names) {
      const Metric& metric = *find_metric(name).first;
      (moves && has(metric.reads, kTruthToo) ? last_frame_reads : reads) |= metric.reads;
      if (metric.pass != nullptr) passes[metric.pass].push_back(name);
    }
  }
};

// Sets the figures that compare with the truth.
void measure_last_frames(std::span<const Comparands> groups, unsigned reads,
                         std::vector<std::vector<Figures>>& figures) {
  std::deque<Renderer> renderers;
  std::vector<Comparands> last;
  for (const auto& [stills, truth] : groups) {
    Comparands& group = last.emplace_back(Comparands{{}, &renderers.emplace_back(truth->at_last_frame())});
    for (const Renderer* still : stills)
      group.renderers.push_back(still == truth ? group.truth : &renderers.emplace_back(still->at_last_frame()));
  }
  const std::vector<std::vector<Figures>> moved = measure_stills(last, reads);
  for (size_t group = 0; group < groups.size(); ++group) {
    for (size_t i = 0; i < moved[group].size(); ++i) {
      for (const auto& [name, value] : moved[group][i]) {
        if (has(find_metric(name).first->reads, kTruthToo)) figures[group][i][name] = value;
      }
    }
  }
}

}  // namespace

std::string canonical_metric(std::string_view name) { return find_metric(name).second; }

bool needs_truth(MetricNames names) { return has(Work(names, false).reads, kTruthToo); }

void add_needs(const Renderer& renderer, MetricNames names, TexelNeeds& needs) {
  renderer.add_needs(renderer.camera().pixels(), needs);
  const Work work(names, renderer.scene().motion.moves());
  if (work.last_frame_reads != 0) {
    const Renderer last = renderer.at_last_frame();
    last.add_needs(last.camera().pixels(), needs);
  }
  for (const auto& [pass, own] : work.passes) {
    if (pass->add_needs != nullptr) pass->add_needs(renderer, needs);
  }
}

std::vector<std::vector<Figures>> measure(std::span<const Comparands> groups, MetricNames names) {
  const Work work(names, groups[0].renderers[0]->scene().motion.moves());
  const TaskScope part(work.reads != 0 && work.last_frame_reads != 0 ? 0.5 : 1);
  std::vector<std::vector<Figures>> figures = measure_stills(groups, work.reads);
  if (work.last_frame_reads != 0) measure_last_frames(groups, work.last_frame_reads, figures);
  for (const auto& [pass, own] : work.passes) {
    for (size_t group = 0; group < groups.size(); ++group) {
      for (size_t i = 0; i < groups[group].renderers.size(); ++i)
        pass->measure(*groups[group].renderers[i], own, figures[group][i]);
    }
  }
  return figures;
}

Figures measure(const Renderer& renderer, MetricNames names) {
  const Comparands alone = {{&renderer}, renderer.is_truth() ? &renderer : nullptr};
  return measure({&alone, 1}, names)[0][0];
}

bool wants(MetricNames names, std::string_view name) { return std::ranges::contains(names, name); }

int number_after(std::string_view prefix, std::string_view name) {
  return name.starts_with(prefix) ? parse_number<int>(name.substr(prefix.size())).value_or(-1) : -1;
}

void require_pixels(const Renderer& renderer, size_t count) {
  if (count == 0)
    throw InputError("the region `{}` has no pixel at {}; make it larger, or list only finer levels and framings",
                     renderer.region_name(), describe(renderer.scale()));
}

}  // namespace glint
