#include "experiments/harness/study/assumptions.h"

#include <fmt/ranges.h>

#include "sim/scene/mesh.h"

namespace glint {
namespace {

std::string describe_profile(const Profile& profile, bool by_framing) {
  std::vector<std::string> parts = {fmt::format("exposure {}", profile.lighting.exposure)};
  if (profile.clamp() != nullptr && profile.clamp()->space == &pq_space())
    parts.push_back(fmt::format("1.0 is {} nits", profile.nits));
  if (profile.scatter) parts.push_back(fmt::format("scattering over {} mm", profile.scatter->size_mm));
  const int bits = profile.blending.gbuffer_bits;
  parts.push_back(bits == 0 ? "an unquantised G-buffer" : fmt::format("a G-buffer of {} bits", bits));
  if (profile.filtering.dropped_mips > 0)
    parts.push_back(fmt::format("{} top mips dropped", profile.filtering.dropped_mips));
  if (by_framing) {
    parts.push_back(profile.jitter_frames == 1 ? "no jitter"
                                               : fmt::format("{} frames of Halton jitter", profile.jitter_frames));
    parts.push_back(fmt::format("LOD bias {:.3g}", profile.filtering.lod_bias));
    parts.push_back(fmt::format("anisotropy {}", profile.filtering.anisotropy));
  }
  if (profile.coarse_shading) parts.emplace_back("one decal sample for 2 × 2 pixels");
  if (profile.upscaler() != nullptr)
    parts.push_back(
        fmt::format("FSR 2.2 at an upscale of {}, standing in for the game's FSR 3, DLSS and XeSS", profile.upscale()));
  for (const ChosenStage& chosen : profile.image_stages) {
    parts.push_back(fmt::format("{} ({})", chosen.stage->name, fmt::join(chosen.settings, ", ")));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe_lights(std::span<const Light> lights) {
  const Light& first = lights[0];
  const std::string shift =
      first.roughness_shift == 0 ? "" : fmt::format(" that shift roughness by {}", first.roughness_shift);
  if (first.uniform) return "a uniform environment";
  if (!first.has_vertical()) return fmt::format("{} lights of irradiance π{}", lights.size(), shift);
  return fmt::format("{}{} at {} turns of the head, which the camera follows",
                     first.rig ? fmt::format("{} lamps", first.rig->lamps.size()) : "a probe's lights", shift,
                     lights.size());
}

std::string describe_seeing(const Scene& scene) {
  return fmt::format("{}, {}", describe_lights(scene.lights),
                     scene.view.off_normal_deg == 0
                         ? "a frontal view"
                         : fmt::format("a view {}° off the normal", scene.view.off_normal_deg));
}

std::string describe_surface(const Lid& lid, const MaterialSpec& spec) {
  const bool own_skin = std::ranges::any_of(kMapRoles, [&](const MapRole& role) { return spec.skin[role].given(); });
  return fmt::format(
      "{}, {}",
      lid.form == Lid::Form::kFlat ? "a flat lid"
      : lid.mesh                   ? "the mesh " + lid.mesh->name()
                                   : fmt::format("a lid of radius {} mm", lid.radius_mm),
      own_skin ? "the material's skin" : fmt::format("flat {} skin", colour_text(default_skin().colour)));
}

std::string describe_condition(const Setup& setup, bool by_framing) {
  std::string text = describe_seeing(setup.scene);
  if (setup.moves)
    text += fmt::format(", and a motion of {} frames, which only the metrics of look and of motion see",
                        setup.scene.motion.frames);
  if (setup.experiments_profile)
    text += fmt::format("; for {}, {}", setup.profile.name, describe_profile(setup.profile, by_framing));
  return text;
}

}  // namespace

std::vector<std::string> describe_assumptions(const Experiment& experiment, const Job& job,
                                              std::span<const std::string> about_files) {
  const MaterialSpec& spec = *job.first.material;
  std::vector<std::string> notes = {"This simulates a decoded pipeline; it has not been checked against the game."};
  notes.append_range(about_files);
  if (spec.maps() != nullptr && !spec.has_stored_chain() && job.first.chains.empty())
    notes.push_back(fmt::format(
        "{}: its files hold no mips, so this measures the ones that an importer makes: the chain box.", spec.name));
  const bool by_framing = std::ranges::any_of(job.cells, [](const Cell& cell) { return !cell.scale.by_level(); });
  const std::string_view unless = experiment.sweep.axes.empty() ? "" : ", unless swept";
  const Setup& first = *job.first.setups[0];
  notes.push_back(fmt::format("Assumed{}: {}{}.", unless,
                              first.condition.name.empty() ? describe_seeing(first.scene) + ", " : "",
                              describe_surface(first.scene.lid, spec)));
  // Results keep each note once.
  for (const auto& setup : job.first.setups)
    notes.push_back(fmt::format("Assumed under {}{}: {}.", setup->profile.name, unless,
                                describe_profile(setup->fit_profile(), by_framing)));
  for (const auto& setup : job.first.setups) {
    const auto& [name, description, framings] = setup->condition;
    if (name.empty()) continue;
    notes.push_back(fmt::format("Condition {}{}: {}.", name, description.empty() ? "" : " (" + description + ")",
                                describe_condition(*setup, by_framing)));
  }
  if (spec.has_accent())
    notes.emplace_back(
        "The emissive accent is stylised: it ignores the light, and only stylised_accent_pct counts it.");
  return notes;
}

}  // namespace glint
