#include "sim/metrics/metrics.h"

#include <charconv>

#include "sim/support/names.h"

namespace glintsim {

extern const MetricFamily kSparkleMetrics, kLuminanceMetrics, kTrackingMetrics, kGrainMetrics, kMotionMetrics,
    kAccentMetrics;

namespace {

const std::array kFamilies = {&kSparkleMetrics, &kLuminanceMetrics, &kTrackingMetrics,
                              &kGrainMetrics,   &kMotionMetrics,    &kAccentMetrics};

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

template <class Visit>
void for_each_family(MetricNames names, const Visit& visit) {
  for (const MetricFamily* family : kFamilies) {
    std::vector<std::string> own;
    std::ranges::copy_if(names, std::back_inserter(own),
                         [&](const std::string& name) { return !spelling_in(*family, name).empty(); });
    if (!own.empty()) visit(*family, own);
  }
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

Figures measure(const Shot& shot, MetricNames names) {
  Figures figures;
  for_each_family(names, [&](const MetricFamily& family, MetricNames own) { family.measure(shot, own, figures); });
  return figures;
}

size_t plan_measurement(const Shot& shot, MetricNames names, TexelNeeds& needs) {
  size_t bytes = 0;
  for_each_family(names,
                  [&](const MetricFamily& family, MetricNames) { bytes = std::max(bytes, family.plan(shot, needs)); });
  return bytes;
}

size_t plan_tiles(const Shot& shot, TexelNeeds& needs) {
  const Camera camera = shot.camera();
  shot.add_needs(camera, camera.pixels(), needs);
  return shot.tile_bytes(camera);
}

size_t plan_whole_image(const Shot& shot, TexelNeeds& needs) {
  Shot untiled = shot;
  untiled.method.tile_side = 1 << 30;
  return plan_tiles(untiled, needs);
}

bool wants(MetricNames names, std::string_view name) { return std::ranges::find(names, name) != names.end(); }

int number_after(std::string_view prefix, std::string_view name) {
  if (!name.starts_with(prefix)) return -1;
  int number = -1;
  const char* end = name.data() + name.size();
  return std::from_chars(name.data() + prefix.size(), end, number).ptr == end ? number : -1;
}

void require_pixels(const Shot& shot, size_t count) {
  if (count > 0) return;
  const Scale& scale = shot.scale;
  throw InputError(
      "a region has no pixel at {}; make it larger, or measure at a finer scale",
      scale.by_level() ? fmt::format("level {}", scale.level) : fmt::format("{} mm per pixel", scale.mm_per_pixel));
}

}  // namespace glintsim
