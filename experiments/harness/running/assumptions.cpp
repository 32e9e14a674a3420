#include "experiments/harness/running/assumptions.h"

#include <fmt/format.h>

namespace glintsim {
namespace {

std::string describe_profile(const Profile& profile, bool by_framing) {
  std::vector<std::string> parts = {fmt::format("exposure {}", profile.lighting.exposure)};
  if (profile.temporal && profile.temporal->space == &pq_space())
    parts.push_back(fmt::format("1.0 is {} nits", profile.nits));
  if (profile.scatter) parts.push_back(fmt::format("scattering over {} mm", profile.scatter->size_mm));
  const int bits = profile.blending.gbuffer_bits;
  parts.push_back(bits == 0 ? "an unquantised G-buffer" : fmt::format("a G-buffer of {} bits", bits));
  if (profile.filtering.dropped_mips > 0)
    parts.push_back(fmt::format("{} top mips dropped", profile.filtering.dropped_mips));
  if (by_framing) {
    parts.push_back(profile.jitter_frames == 1 ? "no jitter"
                                               : fmt::format("{} frames of Halton jitter", profile.jitter_frames));
    parts.push_back(fmt::format("LOD bias {}", profile.filtering.lod_bias));
    parts.push_back(fmt::format("anisotropy {}", profile.filtering.anisotropy));
  }
  for (const ChosenStage& chosen : profile.image_stages) {
    parts.push_back(fmt::format("{} ({})", chosen.stage->name, fmt::join(chosen.settings, ", ")));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe_scene(const Setup& setup, const MaterialSpec& spec) {
  const Scene& scene = setup.scene;
  const bool flat = scene.lid.form == Lid::Form::kFlat;
  const bool own_skin = std::ranges::any_of(spec.skin, &MapSpec::given);
  return fmt::format(
      "{}, {}, {}, {}",
      scene.lights[0].uniform ? "a uniform environment" : fmt::format("{} lights of irradiance π", scene.lights.size()),
      scene.view.off_normal_deg == 0 ? "a frontal view"
                                     : fmt::format("a view {}° off the normal", scene.view.off_normal_deg),
      flat ? "a flat lid" : fmt::format("a lid of radius {} mm", scene.lid.radius_mm),
      own_skin ? "the material's skin" : fmt::format("flat {} skin", colour_text(default_skin().colour)));
}

}  // namespace

void note_assumptions(const Job& job, Results& results) {
  results.note("This simulates a decoded pipeline; it has not been checked against the game.");
  for (const std::string& note : job.subject().notes()) results.note(note);
  const bool by_framing = std::ranges::any_of(job.cells(), [](const Cell& cell) { return !cell.scale.by_level(); });
  const std::string_view unless = results.sweep.empty() ? "" : ", unless swept";
  const Condition& first = job.conditions()[0];
  results.note(fmt::format("Assumed{}: {}.", unless, describe_scene(first.setup, job.subject().spec())));
  for (const Condition& condition : job.conditions()) {
    if (condition.point != first.point) break;
    results.note(fmt::format("Assumed under {}{}: {}.", condition.profile.name, unless,
                             describe_profile(condition.profile, by_framing)));
  }
  if (job.subject().spec().recipe.accent) {
    results.note("The emissive accent is stylised: it ignores the light, and only stylised_accent_pct counts it.");
  }
}

}  // namespace glintsim
