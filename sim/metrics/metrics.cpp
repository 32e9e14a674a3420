#include "sim/metrics/metrics.h"

#include "sim/core/names.h"
#include "sim/metrics/family.h"
#include "sim/metrics/sitting.h"

namespace glint {

extern const MetricFamily kSparkleMetrics, kLuminanceMetrics, kLookFamily, kTrackingMetrics, kGrainMetrics,
    kMotionMetrics, kAccentMetrics;

namespace {

const std::array kFamilies = {&kSparkleMetrics, &kLookFamily,    &kLuminanceMetrics, &kTrackingMetrics,
                              &kGrainMetrics,   &kMotionMetrics, &kAccentMetrics};

// Empty if the family has no such metric.
std::string spelling_in(const MetricFamily& family, std::string_view name) {
  const std::string folded = fold_name(name);
  for (const std::string_view own : family.names) {
    if (own.ends_with("_N")) {
      const std::string_view prefix = own.substr(0, own.size() - 1);
      if (const int number = number_after(fold_name(prefix), folded); number >= 0)
        return fmt::format("{}{}", prefix, number);
    } else if (fold_name(own) == folded) {
      return std::string(own);
    }
  }
  return {};
}

std::vector<std::string> names_in(const MetricFamily& family, MetricNames names) {
  std::vector<std::string> own;
  std::ranges::copy_if(names, std::back_inserter(own), [&](const std::string& name) {
    return std::ranges::any_of(family.names, [&](std::string_view known) {
      return known.ends_with("_N") ? number_after(known.substr(0, known.size() - 1), name) >= 0 : known == name;
    });
  });
  return own;
}

}  // namespace

std::string canonical_metric(std::string_view name) {
  std::vector<std::string> known;
  for (const MetricFamily* family : kFamilies) {
    if (std::string spelling = spelling_in(*family, name); !spelling.empty()) return spelling;
    known.insert(known.end(), family->names.begin(), family->names.end());
  }
  throw InputError("{}", unknown_name_message("metric", name, known));
}

bool needs_truth(MetricNames names) { return !names_in(kLookFamily, names).empty(); }

void add_needs(const Renderer& renderer, MetricNames names, TexelNeeds& needs) {
  renderer.add_needs(renderer.camera().pixels(), needs);
  for (const MetricFamily* family : kFamilies) {
    if (family->add_needs != nullptr && !names_in(*family, names).empty()) family->add_needs(renderer, needs);
  }
}

std::vector<std::vector<Figures>> measure(std::span<const Comparands> groups, MetricNames names) {
  const Wanted wanted = {
      .sparkle = !names_in(kSparkleMetrics, names).empty() || wants(names, "motion_survival_pct") ||
                 wants(names, "sparkle_kept_pct"),
      .groups = wants(names, "sparkles_per_cm2") || wants(names, "sparkle_width_mm"),
      .luminance = !names_in(kLuminanceMetrics, names).empty(),
      .look = wants(names, "grain_error_pct") || wants(names, "colour_error") || wants(names, "pixel_error")};
  std::vector<std::vector<Figures>> figures = measure_stills(groups, wanted);
  for (const MetricFamily* family : kFamilies) {
    const std::vector<std::string> own = names_in(*family, names);
    for (size_t group = 0; family->measure != nullptr && !own.empty() && group < groups.size(); ++group) {
      for (size_t i = 0; i < groups[group].renderers.size(); ++i)
        family->measure(*groups[group].renderers[i], own, figures[group][i]);
    }
  }
  return figures;
}

Figures measure(const Renderer& renderer, MetricNames names) {
  const Comparands alone = {{&renderer}, renderer.is_truth() ? &renderer : nullptr};
  return measure({&alone, 1}, names)[0][0];
}

bool wants(MetricNames names, std::string_view name) { return std::ranges::find(names, name) != names.end(); }

int number_after(std::string_view prefix, std::string_view name) {
  return name.starts_with(prefix) ? parse_number<int>(name.substr(prefix.size())).value_or(-1) : -1;
}

void require_pixels(const Renderer& renderer, size_t count) {
  if (count == 0)
    throw InputError("the region `{}` has no pixel at {}; make it larger, or list only finer levels and framings",
                     renderer.region_name(), describe(renderer.scale()));
}

}  // namespace glint
