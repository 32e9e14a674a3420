#include "experiments/harness/study/loaded_material.h"

#include <fmt/format.h>

#include "experiments/harness/config/material/material_writer.h"
#include "sim/core/error.h"
#include "sim/formats/role_check.h"
#include "sim/render/threshold/threshold.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

bool is_bare(const MapSpec& map) { return map.file && !map.info.is_gpu_texture && map.info.level_count == 1; }

MipChain mirrored(const MipChain& chain) {
  const Plane& image = *chain.levels[0];
  Plane flipped(image.rect());
  for (int y = 0; y < image.rect().y1; ++y)
    std::reverse_copy(image.row(y), image.row(y) + image.rect().x1, flipped.row(y));
  return {.size = chain.size, .levels = {share(std::move(flipped))}};
}

}  // namespace

LoadedMaterial::LoadedMaterial(MaterialSpec spec, MapCache& cache)
    : spec_(std::move(spec)), material_{spec_.recipe.window, spec_.recipe.size,     spec_.recipe.pigment.maps(),
                                        spec_.decal,         default_skin().maps(), {}} {
  for (const std::string& text : spec_.notes) note(text);
  load_files(cache);
  for (const RegionSpec& region : spec_.regions) {
    regions_.push_back({region.name, region.measured ? Shape{*region.measured} : region.recipe.uv});
  }
  if (!spec_.maps) return;
  assume_what_is_missing();
  describe_files();
}

void LoadedMaterial::load_files(MapCache& cache) {
  std::vector<const MapFile*> files;
  std::vector<MipChain*> targets;
  std::vector<bool> needs_mips;
  // An importer gives mips to an image that has none. Where no map has any, that is the chain `box`.
  const auto want = [&](const MapSpec& map, MipChain* first, bool is_imported = true) {
    for (size_t c = 0; c < map.constants.size(); ++c) first[c] = MipChain::uniform(map.constants[c]);
    if (!map.file) return;
    files.push_back(&*map.file);
    targets.push_back(first);
    needs_mips.push_back(is_imported && is_bare(map));
  };
  want(spec_.secondary_mask, &material_.secondary_mask);
  for (size_t i = 0; i < kMapRoles.size(); ++i) {
    if (spec_.maps) want((*spec_.maps)[i], &material_.maps[kMapRoles[i].first], spec_.has_stored_chain());
    want(spec_.skin[i], &material_.skin[kMapRoles[i].first]);
  }
  if (const std::optional<AccentRecipe>& accent = spec_.recipe.accent; accent && spec_.maps) {
    want(spec_.accent_mask, &material_.accent.emplace(Accent{{}, accent->colour.value_or(Rgb{}), accent->ev}).mask);
  }
  std::vector<MipChain> shapes(spec_.regions.size());
  for (size_t i = 0; i < shapes.size(); ++i) want(spec_.regions[i].coverage, &shapes[i], false);
  require_memory(spec_.maps ? spec_.least_bytes() : 0);
  std::vector<std::vector<MipChain>> loaded = cache.load(files);
  for (size_t i = 0; i < files.size(); ++i) {
    std::ranges::transform(loaded[i], targets[i], [&](const MipChain& chain) {
      return needs_mips[i] && !chain.is_constant() ? box_mips(chain, TexelNeeds::everything(chain.size)) : chain;
    });
  }
  material_.skin[kAlpha] = MipChain::uniform(1);
  for (size_t i = 0; i < shapes.size(); ++i) {
    RegionRecipe& region = spec_.regions[i].recipe;
    if (shapes[i].is_constant() && region.mirror_of && !shapes[*region.mirror_of].is_constant())
      shapes[i] = mirrored(shapes[*region.mirror_of]);
    if (!shapes[i].is_constant()) region.uv.image = shapes[i].levels[0];
  }
}

void LoadedMaterial::note(const std::string& text) { notes_.push_back(fmt::format("{}: {}.", spec_.name, text)); }

void LoadedMaterial::assume_what_is_missing() {
  const Vec2 texel_mm = material_.window.texel_mm(material_.size);
  if (!spec_.scale_given) {
    note(
        fmt::format("assumed scale: a texel is {:.4f} × {:.4f} mm, so the texture is {:.4g} mm wide; give its real "
                    "width with --width-mm, or texture.mm_per_uv",
                    texel_mm[0], texel_mm[1], texel_mm[0] * material_.size.width));
  }
  if (!spec_.pigment_given) {
    const std::optional<Finish> estimate = estimate_pigment(material_);
    spec_.recipe.pigment = estimate.value_or(default_pigment());
    note(fmt::format("assumed pigment: {} with roughness {:.3f}, {}; to choose another, set `pigment`",
                     colour_text(pigment().colour), pigment().roughness,
                     estimate ? "the median of the texels between the flakes"
                              : "the default, as too few texels lie between the flakes"));
  }
  const auto is_given_constant = [&](size_t map) { return !(*spec_.maps)[map].constants.empty(); };
  if (!spec_.pigment_given && (is_given_constant(2) || is_given_constant(3))) {
    note(
        "a constant roughness or metalness holds between the flakes too, where the threshold comes from; give a map, "
        "or set `pigment`");
  }
  if (fits_only_when_flipped(material_))
    note("the normal map fits the mask only when it is flipped upside down; add --set maps.normal.flip_rows=true");
  if (regions_.empty()) {
    const std::optional<Shape> covered = covered_shape(material_);
    if (!covered)
      throw InputError(
          "{}: the colour map's alpha is 0 everywhere, so the decal covers nothing; give it one, or add `regions`",
          spec_.name);
    regions_.push_back({"all", *covered});
  }
}

void LoadedMaterial::describe_files() {
  for (size_t i = 0; i < kMapRoles.size(); ++i) {
    const MapSpec& map = (*spec_.maps)[i];
    const MapRole& role = kMapRoles[i];
    if (!map.given()) {
      note(fmt::format("no {} map: assumed {}", role.name,
                       role.is_normal()      ? "flat"
                       : role.first == kMask ? "the colour map's alpha"
                                             : "the pigment's"));
    }
    if (is_bare(map) && spec_.has_stored_chain())
      note(fmt::format("the {} map has no mips, so it gets an importer's: box", role.name));
    if (map.file && map.file->remap == Remap::kLabPbrMetal)
      note("LabPBR's green is F0 below code 230, and this model holds that at 0.04");
    if (map.file && !is_bare(map) && map.info.level_count < map.info.size.full_levels()) {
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

void LoadedMaterial::narrow_region(size_t region, const Box& uv) {
  if (regions_[region].uv.box != uv) regions_[region] = {regions_[region].name + " (a part)", {uv}};
}

std::string_view LoadedMaterial::chain_name(const ChainSpec& chain, size_t region) const {
  if (!chain.request.regions_choose || chain.request.chain == nullptr) return chain.name;
  const RegionRecipe& recipe = spec_.regions[region].recipe;
  return chain.request.chain_for(recipe.chain, recipe.grain.has_value()).name;
}

ChainSpec default_chain(const MaterialSpec& spec, std::string_view for_recipe, std::string_view for_bare_maps) {
  return spec.has_stored_chain() ? ChainSpec()
         : spec.maps             ? ChainSpec::baked(for_bare_maps)
                                 : ChainSpec::baked(for_recipe, true);
}

int level_count(const MaterialSpec& spec, const ChainSpec& chain) {
  for (size_t i = 0; chain.kind == ChainSpec::Kind::kStored && spec.maps && i < kMapRoles.size(); ++i) {
    const MapSpec& map = (*spec.maps)[i];
    if (map.file) return is_bare(map) && spec.has_stored_chain() ? map.info.size.full_levels() : map.info.level_count;
  }
  return spec.recipe.size.full_levels();
}

}  // namespace glint
