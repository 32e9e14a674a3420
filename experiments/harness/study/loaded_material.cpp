#include "experiments/harness/study/loaded_material.h"

#include <fmt/format.h>

#include "sim/core/error.h"
#include "sim/formats/role_check.h"
#include "sim/render/threshold/threshold.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

MipChain mirrored(const MipChain& chain) {
  const Plane& image = *chain.levels[0];
  Plane flipped(image.rect());
  for (int y = 0; y < image.rect().y1; ++y)
    std::reverse_copy(image.row(y), image.row(y) + image.rect().x1, flipped.row(y));
  return {.size = chain.size, .levels = {share(std::move(flipped))}};
}

}  // namespace

LoadedMaterial::LoadedMaterial(std::shared_ptr<const MaterialSpec> spec, MapCache& cache)
    : spec_(std::move(spec)),
      pigment_(spec_->pigment.value_or(default_pigment())),
      material_{spec_->window, spec_->size, pigment_.maps(), spec_->decal, default_skin().maps(), {}} {
  for (const std::string& text : spec_->notes) note(text);
  load_files(cache);
  if (const MapSet* maps = spec_->maps()) {
    assume_what_is_missing(*maps);
    describe_files(*maps);
  }
}

Recipe LoadedMaterial::recipe() const {
  Recipe recipe = spec_->to_recipe();
  for (size_t i = 0; i < shapes_.size(); ++i) recipe.regions[i].uv = shapes_[i];
  return recipe;
}

Shape LoadedMaterial::measured(size_t region) const {
  if (spec_->regions.empty()) return shapes_[0];
  const std::optional<Box>& part = spec_->regions[region].measured;
  return part ? Shape{*part} : shapes_[region];
}

void LoadedMaterial::load_files(MapCache& cache) {
  std::vector<const MapFile*> files;
  std::vector<MipChain*> targets;
  std::vector<bool> needs_mips;
  // An importer gives mips to an image that has none. Where no map has any, that is the chain `box`.
  const auto want = [&](const MapSpec& map, MipChain* first, bool is_imported = true) {
    std::ranges::transform(map.constants, first, [](float constant) { return MipChain::uniform(constant); });
    if (!map.file) return;
    files.push_back(&*map.file);
    targets.push_back(first);
    needs_mips.push_back(is_imported && map.is_bare());
  };
  want(spec_->secondary_mask, &material_.secondary_mask);
  for (const MapRole& role : kMapRoles) want(spec_->skin[role], &material_.skin[role.first]);
  if (const MapsSource* source = std::get_if<MapsSource>(&spec_->source)) {
    for (const MapRole& role : kMapRoles)
      want(source->maps[role], &material_.maps[role.first], spec_->has_stored_chain());
    if (const std::optional<AccentMap>& accent = source->accent)
      want(accent->mask, &material_.accent.emplace(Accent{{}, accent->colour, accent->ev}).mask);
    require_memory(spec_->least_bytes());
  }
  std::vector<MipChain> shapes(spec_->regions.size());
  for (size_t i = 0; i < shapes.size(); ++i) want(spec_->regions[i].coverage, &shapes[i], false);
  std::vector<std::vector<MipChain>> loaded = cache.load(files);
  for (size_t i = 0; i < files.size(); ++i) {
    std::ranges::transform(loaded[i], targets[i], [&](const MipChain& chain) {
      return needs_mips[i] && !chain.is_constant() ? box_mips(chain, TexelNeeds::everything(chain.size)) : chain;
    });
  }
  material_.skin[kAlpha] = MipChain::uniform(1);
  for (size_t i = 0; i < shapes.size(); ++i) {
    const std::optional<size_t> other =
        spec_->recipe() != nullptr ? spec_->recipe()->contents[i].mirror_of : std::nullopt;
    if (shapes[i].is_constant() && other && !shapes[*other].is_constant()) shapes[i] = mirrored(shapes[*other]);
    shapes_.push_back({spec_->regions[i].rect, shapes[i].is_constant() ? nullptr : shapes[i].levels[0]});
  }
}

void LoadedMaterial::note(const std::string& text) { notes_.push_back(fmt::format("{}: {}.", spec_->name, text)); }

void LoadedMaterial::assume_what_is_missing(const MapSet& maps) {
  const Vec2 texel_mm = material_.window.texel_mm(material_.size);
  if (!spec_->scale_given) {
    note(
        fmt::format("assumed scale: a texel is {:.4f} × {:.4f} mm, so the texture is {:.4g} mm wide; give its real "
                    "width with --width-mm, or texture.mm_per_uv",
                    texel_mm[0], texel_mm[1], texel_mm[0] * material_.size.width));
  }
  if (!spec_->pigment) {
    const std::optional<Finish> estimate = estimate_pigment(material_);
    pigment_ = estimate.value_or(default_pigment());
    note(fmt::format("assumed pigment: {} with roughness {:.3f}, {}; to choose another, set `pigment`",
                     colour_text(pigment().colour), pigment().roughness,
                     estimate ? "the median of the texels between the flakes"
                              : "the default, as too few texels lie between the flakes"));
  }
  if (!spec_->pigment && !(maps.roughness.constants.empty() && maps.metalness.constants.empty())) {
    note(
        "a constant roughness or metalness holds between the flakes too, where the threshold comes from; give a map, "
        "or set `pigment`");
  }
  if (fits_only_when_flipped(material_))
    note("the normal map fits the mask only when it is flipped upside down; add --set maps.normal.flip_rows=true");
  if (shapes_.empty()) {
    const std::optional<Shape> covered = covered_shape(material_);
    if (!covered)
      throw InputError(
          "{}: the colour map's alpha is 0 everywhere, so the decal covers nothing; give it one, or add `regions`",
          spec_->name);
    shapes_.push_back(*covered);
  }
}

void LoadedMaterial::describe_files(const MapSet& maps) {
  for (const MapRole& role : kMapRoles) {
    const MapSpec& map = maps[role];
    if (!map.given()) {
      note(fmt::format("no {} map: assumed {}", role.name,
                       role.is_normal()      ? "flat"
                       : role.first == kMask ? "the colour map's alpha"
                                             : "the pigment's"));
    }
    if (map.is_bare() && spec_->has_stored_chain())
      note(fmt::format("the {} map has no mips, so it gets an importer's: box", role.name));
    if (map.file && map.file->remap == Remap::kLabPbrMetal)
      note("LabPBR's green is F0 below code 230, and this model holds that at 0.04");
    if (map.file && !map.is_bare() && map.info.level_count < map.info.size.full_levels()) {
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

}  // namespace glint
