#include "experiments/harness/study/idle_settings.h"

#include "experiments/harness/study/plan.h"
#include "sim/core/call.h"

namespace glint {
namespace {

bool has_a_fit(const Cell& cell) { return cell.chain_name() == "fitted"; }

bool is_recipe(const Cell& cell) { return cell.material->recipe() != nullptr; }

template <auto kHolds>
bool any_flakes(const Cell& cell) {
  return is_recipe(cell) && std::ranges::any_of(cell.material->recipe()->contents, [](const RegionRecipe& region) {
           return region.flakes && kHolds(*region.flakes);
         });
}

template <auto kHolds>
bool any_profile(const Cell& cell) {
  return kHolds(cell.setup->profile) || (has_a_fit(cell) && kHolds(cell.setup->fit_profile()));
}

bool has_an_exponent(const Cell& cell) {
  return std::ranges::any_of(std::array{cell.material->maps(), &cell.material->skin}, [](const MapSet* maps) {
    return maps != nullptr && maps->roughness.file && maps->roughness.file->remap == Remap::kBlinnExponent;
  });
}

// A key that belongs to a part which a cell may lack. What only one chain, scale or metric fails to see is not here: to
// find that the truth ignores `storage` is a fair thing to measure.
struct DependentKey {
  std::string_view name;
  bool (*applies)(const Cell& cell);
  std::string_view cure;
};

constexpr std::array<DependentKey, 13> kDependentKeys = {{
    {"fit_effort", has_a_fit, "it is for the chain fitted, so choose that chain"},
    {"retention", [](const Cell& cell) { return cell.chain_name() == "nested"; },
     "it is for the chain nested, so choose that chain"},
    {"radius_mm", [](const Cell& cell) { return cell.setup->scene.lid.form != Lid::Form::kFlat; },
     "a flat lid has no radius, so set lid.shape too"},
    {"jitter_frames", any_profile<[](const Profile& profile) { return profile.upscaler() == nullptr; }>,
     "an upscaler has its own jitter, so choose a profile without one"},
    {"sigmas",
     any_profile<[](const Profile& profile) { return profile.clamp() && profile.clamp()->rule->name == "sigma"; }>,
     "it is for the clamp sigma, so set temporal.clamp to that"},
    {"large_mm", any_flakes<[](const FlakeRecipe& flakes) { return flakes.large_share > 0 || flakes.large_mm == 0; }>,
     "no flake is large, so set large_share too"},
    {"cluster_mm",
     any_flakes<[](const FlakeRecipe& flakes) { return flakes.cluster_floor < 1 || flakes.cluster_mm == 0; }>,
     "flakes are as dense between clusters as in them, so lower cluster_floor too"},
    {"cluster_floor",
     any_flakes<[](const FlakeRecipe& flakes) { return flakes.cluster_mm > 0 || flakes.cluster_floor == 1; }>,
     "there are no clusters, so set cluster_mm too"},
    {"covers", is_recipe, "maps have their pigment already, so paint it in their alpha"},
    {"feather_mm", [](const Cell& cell) { return is_recipe(cell) && !cell.material->recipe()->covers_window; },
     "only a recipe's pigment fades out about its regions, so set pigment.covers to regions, paint the maps' alpha"},
    {"exponent", has_an_exponent, "it is for the packing assetto, so choose that"},
    {"secondary_mask_uv_scale", [](const Cell& cell) { return cell.material->secondary_mask.file.has_value(); },
     "there is no secondary mask to scale, so give that as an image"},
    {"shadows", [](const Cell& cell) { return cell.setup->scene.lid.mesh != nullptr; },
     "only a mesh casts shadows, so give one"},
}};

using Suspects = std::vector<std::pair<const GivenKey*, const DependentKey*>>;

Suspects find_suspects(const Experiment& experiment) {
  Suspects suspects;
  for (const GivenKey& given : experiment.given_keys) {
    for (const DependentKey& key : kDependentKeys) {
      if (fold_name(key.name) == fold_name(given.name)) suspects.emplace_back(&given, &key);
    }
  }
  return suspects;
}

void drop_those_that_apply(std::span<const Cell> cells, Suspects& suspects) {
  std::erase_if(suspects, [&](const auto& suspect) { return std::ranges::any_of(cells, suspect.second->applies); });
}

std::vector<std::string> refuse_or_note(const Suspects& idle) {
  std::vector<std::string> notes;
  for (const auto& [given, key] : idle) {
    notes.push_back(fmt::format("{}: {} has no effect; {}, or remove it", given->place, key->name, key->cure));
    if (!given->is_in_a_file) throw InputError("{}", notes.back());
    notes.back() += '.';
  }
  return notes;
}

}  // namespace

std::vector<std::string> check_idle_settings(const Experiment& experiment) {
  Suspects suspects = find_suspects(experiment);
  const size_t points = experiment.sweep.combinations(true) * experiment.sweep.combinations(false);
  for (size_t i = 0; i < experiment.material_count * points && !suspects.empty(); ++i) {
    stop_if_cancelled();
    drop_those_that_apply(cells_of(experiment.configuration(i / points, i % points, experiment.first_seed())),
                          suspects);
  }
  return refuse_or_note(suspects);
}

void check_idle_settings(const Experiment& experiment, std::span<const Cell> cells) {
  Suspects suspects = find_suspects(experiment);
  drop_those_that_apply(cells, suspects);
  refuse_or_note(suspects);
}

}  // namespace glint
