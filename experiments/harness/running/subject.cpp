#include "experiments/harness/running/subject.h"

#include <fmt/format.h>

#include "bake/accent.h"
#include "experiments/harness/reading/expectation.h"
#include "sim/pipeline/threshold.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

constexpr double kBytesPerFlake = 2.5 * sizeof(Flake);  // it is sorted into a copy, and stamped
constexpr double kBytesPerTexelWithMips = sizeof(float) * 4.0 / 3;

bool is_uniform(const Plane& plane) {
  for (int y = 0; y < plane.rect().y1; ++y) {
    if (std::count(plane.row(y), plane.row(y) + plane.rect().x1, plane(0, 0)) < plane.rect().x1) return false;
  }
  return true;
}

MipChain mirrored(const MipChain& chain) {
  const Plane& image = *chain.levels[0];
  Plane flipped(image.rect());
  for (int y = 0; y < image.rect().y1; ++y)
    std::reverse_copy(image.row(y), image.row(y) + image.rect().x1, flipped.row(y));
  return {.size = chain.size, .levels = {share(std::move(flipped))}};
}

std::vector<ChainChoice> baked_ones(std::span<const ChainChoice> choices) {
  std::vector<ChainChoice> requests;
  std::ranges::copy_if(choices, std::back_inserter(requests),
                       [](const ChainChoice& choice) { return choice.chain != nullptr; });
  return requests;
}

}  // namespace

Subject::Subject(MaterialSpec spec, MapCache& cache, const MemoryBudget& budget)
    : spec_(std::move(spec)), material_{spec_.recipe.window, spec_.recipe.size,     spec_.recipe.pigment.maps(),
                                        spec_.decal,         default_skin().maps(), {}} {
  load_files(cache, budget);
  for (const RegionSpec& region : spec_.regions) {
    regions_.push_back({region.name, region.measured ? Shape{*region.measured} : region.recipe.uv});
  }
  if (!spec_.maps) return;
  assume_what_is_missing();
  describe_files();
}

void Subject::load_files(MapCache& cache, const MemoryBudget& budget) {
  std::vector<const MapFile*> files;
  std::vector<MipChain*> targets;
  const auto want = [&](const MapSpec& map, MipChain* first) {
    for (size_t c = 0; c < map.constants.size(); ++c) first[c] = MipChain::uniform(map.constants[c]);
    if (!map.file) return;
    files.push_back(&*map.file);
    targets.push_back(first);
    loaded_bytes_ += static_cast<double>(map.info.size.area()) *
                     (map.file->role.channel_count * kBytesPerTexelWithMips + map.info.gpu_bits_per_texel / 6);
  };
  for (size_t i = 0; i < kMapRoles.size(); ++i) {
    if (spec_.maps) want((*spec_.maps)[i], &material_.maps[kMapRoles[i].first]);
    want(spec_.skin[i], &material_.skin[kMapRoles[i].first]);
  }
  if (const std::optional<AccentRecipe>& accent = spec_.recipe.accent; accent && spec_.maps) {
    want(spec_.accent_mask, &material_.accent.emplace(Accent{{}, accent->colour.value_or(Rgb{}), accent->ev}).mask);
  }
  std::vector<MipChain> shapes(spec_.regions.size());
  for (size_t i = 0; i < shapes.size(); ++i) want(spec_.regions[i].coverage, &shapes[i]);
  budget.require(loaded_bytes_, fmt::format("loading {}", spec_.name));
  std::vector<std::vector<MipChain>> loaded = cache.load(files);
  for (size_t i = 0; i < files.size(); ++i) std::ranges::move(loaded[i], targets[i]);
  material_.skin[kAlpha] = MipChain::uniform(1);
  for (size_t i = 0; i < shapes.size(); ++i) {
    RegionRecipe& region = spec_.regions[i].recipe;
    if (shapes[i].is_constant() && region.mirror_of && !shapes[*region.mirror_of].is_constant())
      shapes[i] = mirrored(shapes[*region.mirror_of]);
    if (!shapes[i].is_constant()) region.uv.image = shapes[i].levels[0];
  }
}

void Subject::note(const std::string& text) { notes_.push_back(fmt::format("{}: {}.", spec_.name, text)); }

void Subject::assume_what_is_missing() {
  const Vec2 texel_mm = material_.window.texel_mm(material_.size);
  if (!spec_.scale_given) {
    note(fmt::format("assumed scale: a texel is {:.4f} × {:.4f} mm; set texture.window and texture.mm_per_uv",
                     texel_mm[0], texel_mm[1]));
  }
  if (!spec_.pigment_given) {
    const std::optional<Finish> estimate = estimate_pigment(material_);
    spec_.recipe.pigment = estimate.value_or(default_pigment());
    note(fmt::format(
        "assumed pigment: {} with roughness {:.3f}, {}; set `pigment`", colour_text(pigment().colour),
        pigment().roughness,
        estimate ? "the median of the texels that write no normal" : "the default, as too few texels write no normal"));
  }
  const auto is_given_constant = [&](size_t map) { return !(*spec_.maps)[map].constants.empty(); };
  if (!spec_.pigment_given && (is_given_constant(2) || is_given_constant(3))) {
    note(
        "a constant roughness or metalness holds between the flakes too, where the threshold comes from; give a map, "
        "or set `pigment`");
  }
  if (const MipChain& mask = material_.maps[kMask]; !mask.is_constant() && is_uniform(*mask.levels[0])) {
    note("the mask is the same everywhere; if the flakes are in its alpha, set maps.mask.channel to a");
  }
  if (regions_.empty()) {
    const std::optional<Shape> covered = covered_shape(material_);
    if (!covered)
      throw InputError(
          "{}: the colour map's alpha is 0 everywhere, so the decal covers nothing; give it one, or add `regions`",
          spec_.name);
    regions_.push_back({"all", *covered});
  }
}

void Subject::describe_files() {
  for (size_t i = 0; i < kMapRoles.size(); ++i) {
    const MapSpec& map = (*spec_.maps)[i];
    const MapRole& role = kMapRoles[i];
    if (!map.given()) {
      note(fmt::format("no {} map: assumed {}", role.name,
                       role.is_normal()      ? "flat"
                       : role.first == kMask ? "the colour map's alpha"
                                             : "the pigment's"));
    }
    if (map.file && map.info.level_count < map.info.size.full_levels()) {
      note(fmt::format("the {} map has {} of {} mip levels; as on a GPU, coarser framings read its last level",
                       role.name, map.info.level_count, map.info.size.full_levels()));
    }
    const bool wrong_tag =
        role.is_colour() ? map.info.tag == CurveTag::kLinear && !map.info.is_float : map.info.tag == CurveTag::kSrgb;
    if (map.file && wrong_tag) {
      note(fmt::format(
          "wrong sRGB tag: the {} map is tagged {}, so a GPU changes its values, and so does this; save it as {}",
          role.name, role.is_colour() ? "linear" : "sRGB", role.is_colour() ? "UNORM_SRGB" : "UNORM"));
    }
  }
}

ChainChoice Subject::choose(std::string_view name, std::string_view fallback) const {
  if (name == kStoredChain && !spec_.maps)
    throw InputError("{} is a recipe, and has no stored chain; choose one such as nested", spec_.name);
  if (spec_.maps && (name.empty() || name == kStoredChain)) return {};
  return {&find_chain(name.empty() ? fallback : name), name.empty()};
}

std::string_view Subject::chain_name(const ChainChoice& choice, size_t region) const {
  if (choice.chain == nullptr) return kStoredChain;
  if (!choice.regions_choose) return choice.chain->name;
  const RegionRecipe& recipe = spec_.regions[region].recipe;
  return Baker::chain_of(choice, recipe.chain, recipe.grain.has_value()).name;
}

int Subject::level_count(const ChainChoice& choice) const {
  const auto* lead = std::ranges::find_if_not(material_.maps, &MipChain::is_constant);
  return choice.chain == nullptr && lead != material_.maps.end() ? lead->level_count() : material_.size.full_levels();
}

double Subject::bake_bytes(std::span<const ChainChoice> choices, const TexelNeeds& needs, Storage storage) const {
  const TexelNeeds baked = spec_.maps ? TexelNeeds::everything(material_.size) : needs.with_parents();
  const double plane_bytes = static_cast<double>(baked.texel_count()) * sizeof(float);
  const std::vector<ChainChoice> requests = baked_ones(choices);
  double bytes = loaded_bytes_ + Baker::bytes_for(baked, requests);
  if (storage != Storage::kFloat) bytes += static_cast<double>(choices.size()) * kChannelCount * plane_bytes;
  if (spec_.maps) {
    const bool recovers =
        std::ranges::any_of(requests, [](const ChainChoice& choice) { return choice.chain->select != nullptr; });
    return bytes + (recovers ? 8 * plane_bytes : 0);
  }
  const double accent_side = spec_.recipe.accent ? spec_.recipe.accent->size : 0;
  return bytes + (spec_.recipe.covers_window ? 8 : 10) * plane_bytes +
         expected_flakes(spec_.whole_recipe()) * kBytesPerFlake + accent_side * accent_side * kBytesPerTexelWithMips;
}

Baked Subject::bake(std::span<const ChainChoice> choices, const TexelNeeds& needs, Storage storage) const {
  Baked baked{std::vector<Material>(choices.size(), material_), {}};
  const std::vector<ChainChoice> requests = baked_ones(choices);
  std::optional<Accent> accent = material_.accent;
  if (!spec_.maps) {
    const Baker& baker = baked.baker.emplace(spec_.whole_recipe(), needs, requests);
    if (spec_.recipe.accent) accent = bake_accent(*spec_.recipe.accent, baker.catalogue());
  } else if (!requests.empty()) {
    baked.baker.emplace(material_, requests);
  }
  if (accent) pass_through_storage(kMaskRole, storage, {&accent->mask, 1});
  parallel_for(choices.size(), [&](size_t i) {
    Material& material = baked.materials[i];
    material.accent = accent;
    if (choices[i].chain != nullptr) baked.baker->apply(choices[i], material);
    if (storage == Storage::kFloat) return;
    parallel_for(kMapRoles.size(), [&](size_t map) {
      const MapRole& role = kMapRoles[map];
      pass_through_storage(role, storage, std::span(material.maps).subspan(role.first, role.channel_count));
    });
  });
  return baked;
}

}  // namespace glintsim
