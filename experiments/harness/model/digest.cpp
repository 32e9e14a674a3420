#include "experiments/harness/model/digest.h"

#include "sim/core/names.h"
#include "sim/scene/mesh.h"
#include "sim/scene/probe.h"

namespace glint {

// A structured binding must name every member. So a struct cannot gain one that is left out here, and still compile.
#define GLINTSIM_ADD_MEMBERS(Type, ...) \
  void add(const Type& whole) {         \
    const auto& [__VA_ARGS__] = whole;  \
    add_all(__VA_ARGS__);               \
  }                                     \
  static_assert(std::is_aggregate_v<Type>)

// Writes a value as bytes that no other value of its type has.
class Digester::Writer {
 public:
  template <class Value>
  static Digest digest(Digester& digester, const Value& value) {
    Writer writer(digester);
    writer.add(value);
    return hash_bytes(writer.bytes_);
  }

  template <class Value>
  static const Digest& shared_digest(Digester& digester, const std::shared_ptr<const Value>& value) {
    Digest& known = digester.shared_[value];
    if (known.empty()) known = digest(digester, *value);
    return known;
  }

 private:
  explicit Writer(Digester& digester) : digester_(digester) {}

  template <class... Parts>
  void add_all(const Parts&... parts) {
    (add(parts), ...);
  }

  template <class Value>
  void add(const Value& value) {
    if constexpr (std::is_pointer_v<Value>) {  // to an entry of a table
      add(value != nullptr ? value->name : std::string_view());
    } else if constexpr (std::is_scalar_v<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      add(std::size(value));
      for (const auto& item : value) add(item);
    }
  }

  template <class Value>
  void add(const std::optional<Value>& value) {
    value ? add_all(true, *value) : add(false);
  }

  template <class Value>
  void add(const std::shared_ptr<const Value>& value) {
    add(value ? shared_digest(digester_, value) : Digest());
  }

  template <class... Kinds>
  void add(const std::variant<Kinds...>& value) {
    std::visit([&](const auto& held) { add_all(value.index(), held); }, value);
  }

  void add(std::monostate /*nothing*/) {}
  void add(const InputFile& file) { add_all(file.hash(), lower_case(file.path().extension().string())); }
  void add(const Mesh& mesh) { add_all(mesh.file_hash(), mesh.options()); }
  void add(const Probe& probe) { add(probe.file_hash()); }

  void add(const Plane& plane) {
    for (int y = plane.rect().y0; y < plane.rect().y1; ++y) add(std::span(plane.row(y), plane.rect().width()));
  }

  // An array counts as the files that a study keeps of it.
  void add(const MapFile& map) {
    const auto& [role, files, channels, green_up, flip_rows, is_signed, invert, remap, exponent, array] = map;
    add_all(role, array ? array->files() : files, channels, green_up, flip_rows, is_signed, invert, remap, exponent);
  }

  // The header's facts follow from the file.
  void add(const MapSpec& map) {
    const auto& [file, constants, info] = map;
    add_all(file, constants);
  }

  // A function goes by its name, which tells it from the others of one call and no further.
  void add(const ChainSpec& chain) {
    const auto& [kind, name, request, folder, function] = chain;
    add_all(kind, name, request, folder);
  }

  GLINTSIM_ADD_MEMBERS(Size, width, height);
  GLINTSIM_ADD_MEMBERS(Box, low, high);
  GLINTSIM_ADD_MEMBERS(Window, uv, mm_per_uv, rotation_half_turns);
  GLINTSIM_ADD_MEMBERS(Shape, box, image);
  GLINTSIM_ADD_MEMBERS(Finish, colour, roughness, metalness);
  GLINTSIM_ADD_MEMBERS(Decal, reorients, uses_mask, diffuse_alpha, normal_alpha, surface_alpha, contrast,
                       roughness_scale, roughness_bias, metalness_scale, metalness_bias, tint, secondary_influence,
                       secondary_uv_scale);
  GLINTSIM_ADD_MEMBERS(Spread, low, high);
  GLINTSIM_ADD_MEMBERS(FlakeRecipe, width, width_sigma, cover, tilt_floor, tilt_sigma, tilt_max, roughness, metalness,
                       colours, large_share, large_mm, cluster_mm, cluster_floor, retention, cap_mm, seed);
  GLINTSIM_ADD_MEMBERS(GrainRecipe, share, tilt, roughness, metalness, base_roughness, base_metalness, seed);
  GLINTSIM_ADD_MEMBERS(RegionRecipe, uv, flakes, grain, mirror_of, chain);
  GLINTSIM_ADD_MEMBERS(AccentRecipe, share, ev, colour, size);
  GLINTSIM_ADD_MEMBERS(MapRole, name, first, channel_count);
  GLINTSIM_ADD_MEMBERS(MapSet, normal, mask, roughness, metalness, colour);
  GLINTSIM_ADD_MEMBERS(RegionSpec, name, rect, measured, coverage);
  GLINTSIM_ADD_MEMBERS(RecipeSource, covers_window, feather_mm, contents, accent);
  GLINTSIM_ADD_MEMBERS(AccentMap, mask, colour, ev);
  GLINTSIM_ADD_MEMBERS(MapsSource, maps, accent);
  GLINTSIM_ADD_MEMBERS(MaterialSpec, name, source, size, window, scale_given, placement, pigment, regions, decal,
                       secondary_mask, skin, notes);
  GLINTSIM_ADD_MEMBERS(ChainRequest, chain, regions_choose);
  GLINTSIM_ADD_MEMBERS(Filtering, anisotropy, lod_bias, dropped_mips, nearest);
  GLINTSIM_ADD_MEMBERS(Blending, encoded_normals, fade, gbuffer_bits);
  GLINTSIM_ADD_MEMBERS(Lighting, distribution, visibility, diffuse, lobes, lobe_mix, exposure);
  GLINTSIM_ADD_MEMBERS(Scatter, size_mm, falloff, taps, metal_lends);
  GLINTSIM_ADD_MEMBERS(Clamp, window, rule, space, sigmas, blend, raises, per_channel);
  GLINTSIM_ADD_MEMBERS(Upscaler, upscale, sharpness);
  GLINTSIM_ADD_MEMBERS(ChosenStage, stage, settings);
  GLINTSIM_ADD_MEMBERS(Profile, name, filtering, jitter_frames, coarse_shading, blending, lighting, nits, scatter,
                       temporal, image_stages);
  GLINTSIM_ADD_MEMBERS(FitSettings, profile, scatter, upscale, effort);
  GLINTSIM_ADD_MEMBERS(Direction, off_normal_deg, azimuth_deg);
  GLINTSIM_ADD_MEMBERS(MeshOptions, mm_per_unit, part);
  GLINTSIM_ADD_MEMBERS(Lid, form, radius_mm, mesh, facing, stands_upright);
  GLINTSIM_ADD_MEMBERS(Lamp, name, falloff, position_m, axis, colour, strength, radius_m, cone_deg, softness,
                       roughness_shift, casts_shadows);
  GLINTSIM_ADD_MEMBERS(Rig, lamps, lid_m, turn_deg, exposure);
  GLINTSIM_ADD_MEMBERS(Light, from, uniform, rig, probe, yaw_deg, roughness_shift);
  GLINTSIM_ADD_MEMBERS(Motion, pan_pixels, orbit_deg, pull_back_pct, frames);
  GLINTSIM_ADD_MEMBERS(Scene, view, lid, lights, motion);
  GLINTSIM_ADD_MEMBERS(Scale, level, mm_per_pixel, distance_mm, screen);
  GLINTSIM_ADD_MEMBERS(Condition, name, description, framings);
  GLINTSIM_ADD_MEMBERS(Setup, profile, scene, storage, threshold, fit_effort, moves, skip, condition,
                       experiments_profile);
  GLINTSIM_ADD_MEMBERS(Cell, material, chain, setup, metrics, region, scale, part);

  Digester& digester_;
  std::string bytes_;
};

Digest Digester::operator()(const Cell& cell) { return Writer::digest(*this, cell); }

Digest Digester::operator()(const std::shared_ptr<const MaterialSpec>& material) {
  return Writer::shared_digest(*this, material);
}

Digest Digester::operator()(const std::shared_ptr<const ChainSpec>& chain) {
  return Writer::shared_digest(*this, chain);
}

Digest Digester::operator()(const FitSettings& settings) { return Writer::digest(*this, settings); }

}  // namespace glint
