#include "sim/shading/sample.h"

#include <cmath>
#include <stdexcept>

namespace glint {
namespace {

// The two texels of an axis that a bilinear sample lies between, and the weight of the second. They are wrapped into a
// plane that starts at `origin`.
struct Between {
  int first;
  int second;
  double part;

  Between(double coordinate, int texels, int origin, bool nearest) {
    const double at = (coordinate - std::floor(coordinate)) * texels - 0.5;
    const double whole = std::floor(at);
    first = origin + wrap(static_cast<int>(whole) - origin, texels);
    second = origin + wrap(first + 1 - origin, texels);
    part = nearest ? std::floor(at - whole + 0.5) : at - whole;
  }
};

// A window's mapping is affine, so steps need only this.
struct StepMapping {
  Vec2 per_u;
  Vec2 per_v;

  explicit StepMapping(const Window& window)
      : per_u(Box{window.to_texture({0, 0}), window.to_texture({1, 0})}.extent()),
        per_v(Box{window.to_texture({0, 0}), window.to_texture({0, 1})}.extent()) {}
  Vec2 operator()(const Vec2& uv) const {
    return {per_u[0] * uv[0] + per_v[0] * uv[1], per_u[1] * uv[0] + per_v[1] * uv[1]};
  }
  std::array<Vec2, 2> operator()(const SurfacePoint& point) const {
    return {(*this)(point.uv_per_pixel[0]), (*this)(point.uv_per_pixel[1])};
  }
};

const Plane& baked_level(const MipChain& chain, int level) {
  if (!chain.levels[level] || chain.levels[level]->rect().empty()) throw std::logic_error("sampling an unbaked level");
  return *chain.levels[level];
}

bool negligible(double value, double beside) { return std::abs(value) <= 1e-9 * std::abs(beside); }

double radical_inverse(int index, int base) {
  return index == 0 ? 0 : (index % base + radical_inverse(index / base, base)) / base;
}

}  // namespace

Sampler::Sampler(const Camera& camera, const Filtering& filtering, const Rect& pixels, const Vec2& jitter)
    : camera_(camera), filtering_(filtering), pixels_(pixels), jitter_(jitter) {
  if (camera.level()) filtering_.lod_bias = 0;
}

Sampler::Sampler(const Camera& camera, const Filtering& filtering, SurfacePoints points)
    : Sampler(camera, filtering, Rect::of({static_cast<int>(points.size()), 1}), {}) {
  points_ = std::move(points);
  scattered_ = true;
}

const SurfacePoints& Sampler::points() {
  if (!points_.empty()) return points_;
  points_.resize(pixels_.area());
  for (int y = pixels_.y0; y < pixels_.y1; ++y) {
    camera_.trace_run({pixels_.x0 + 0.5 + jitter_[0], y + 0.5 + jitter_[1]},
                      std::span(points_).subspan(pixels_.index(pixels_.x0, y), pixels_.width()));
  }
  return points_;
}

template <class Visit>
void Sampler::for_each_point(const std::optional<Box>& only_uv, const Visit& visit) {
  const std::optional<SurfacePoint>* point = points().data();
  for (int y = pixels_.y0; y < pixels_.y1; ++y) {
    for (int x = pixels_.x0; x < pixels_.x1; ++x, ++point) {
      if (const std::optional<SurfacePoint>& own = *point; own && (!only_uv || only_uv->holds(own->uv)))
        visit(x, y, *own);
    }
  }
}

Sampler::Grid Sampler::grid(const Window& window) const {
  // From pixel (0, 0) and not the band's corner, so that tiling changes no bit.
  const SurfacePoint point = camera_.trace({0.5 + jitter_[0], 0.5 + jitter_[1]}).value();
  return {window.to_texture(point.uv), StepMapping(window)(point)};
}

std::optional<int> Sampler::aligned_level(const Window& window, Size size, int level_count) const {
  const int level = camera_.level().value_or(-1);
  if (level < std::min(filtering_.dropped_mips, level_count - 1) || level >= level_count) return std::nullopt;
  return camera_.is_aligned_with(window, size.at_level(level)) ? camera_.level() : std::nullopt;
}

std::optional<SampleRows> Sampler::in_place(const MipChain& chain, const Window& window) const {
  const std::optional<int> level = aligned_level(window, chain.size, chain.level_count());
  if (!level || scattered_) return std::nullopt;
  const Plane& plane = baked_level(chain, *level);
  if (!plane.rect().holds(pixels_)) return std::nullopt;
  return SampleRows{plane.at(pixels_.x0, pixels_.y0), plane.stride()};
}

std::vector<SampleRows> Sampler::sample(std::span<const MipChain> chains, const Window& window,
                                        const std::optional<Box>& only_uv) {
  std::vector<SampleRows> rows;
  std::vector<Target> targets;
  for (const MipChain& chain : chains) {
    if (chain.is_constant() && only_uv) {
      Plane& plane = results_.emplace_back(pixels_, 0.F);
      rows.push_back({plane.row(pixels_.y0), plane.stride()});
      if (chain.constant != 0)
        for_each_point(only_uv, [&](int x, int y, const SurfacePoint& /*point*/) { plane(x, y) = chain.constant; });
    } else if (chain.is_constant()) {
      rows.push_back({results_.emplace_back(pixels_.rows(0, 1), chain.constant).row(0), 0});
    } else if (const std::optional<SampleRows> texels = in_place(chain, window)) {
      rows.push_back(*texels);
    } else {
      Plane& sum = results_.emplace_back(pixels_, 0.F);
      rows.push_back({sum.row(pixels_.y0), sum.stride()});
      targets.push_back({&chain, &sum});
    }
  }
  // Chains of one shape share their footprints.
  for (auto first = targets.begin(); first != targets.end();) {
    const MipChain& lead = *first->chain;
    const auto last = std::partition(first, targets.end(), [&](const Target& target) {
      return target.chain->size == lead.size && target.chain->level_count() == lead.level_count();
    });
    const std::span<const Target> alike(first, last);
    first = last;
    if (camera_.flat() && !scattered_) {
      const Grid flat = grid(window);
      if (negligible(flat.steps[0][1], flat.steps[0][0]) && negligible(flat.steps[1][0], flat.steps[1][1])) {
        for (const auto& [level, across, down] :
             taps_by_axis(flat, footprint_of(flat.steps, window, lead.size, lead.level_count()), lead)) {
          std::vector<FilterTarget> planes;
          for (const Target& target : alike) planes.push_back({&baked_level(*target.chain, level), target.sum});
          add_filtered(planes, across, down, pixels_);
        }
        continue;
      }
    }
    filter_by_pixel(alike, window, only_uv);
  }
  return rows;
}

Footprint Sampler::footprint_of(const std::array<Vec2, 2>& steps, const Window& window, Size size,
                                int level_count) const {
  if (filtering_.nearest) return {{{{0, 1}, {0, 0}}}};
  if (const std::optional<int> level = aligned_level(window, size, level_count)) return {{{{*level, 1}, {*level, 0}}}};
  return find_footprint(steps, size, level_count, filtering_);
}

std::vector<LevelTaps> Sampler::taps(const Window& window, const MipChain& chain) const {
  const Grid flat = grid(window);
  return taps_by_axis(flat, footprint_of(flat.steps, window, chain.size, chain.level_count()), chain);
}

std::vector<LevelTaps> Sampler::taps_by_axis(const Grid& grid, const Footprint& footprint,
                                             const MipChain& chain) const {
  const int spread_axis = std::abs(footprint.spread[1]) > std::abs(footprint.spread[0]) ? 1 : 0;
  const auto axis_taps = [&](int axis, int first, int last, int texels, int origin, double weight) {
    const int count = axis == spread_axis ? footprint.taps : 1;
    AxisTaps taps{2 * count};
    for (int pixel = first; pixel < last; ++pixel) {
      for (int tap = 0; tap < count; ++tap) {
        const double offset = count > 1 ? footprint.tap_offset(tap, axis) : 0;
        const Between between(grid.origin[axis] + pixel * grid.steps[axis][axis] + offset, texels, origin,
                              filtering_.nearest);
        const double part = std::rint(between.part * 0x1p24) * 0x1p-24;  // a sample on a texel's centre is that texel
        taps.add(between.first, weight * (1 - part) / count);
        taps.add(between.second, weight * part / count);
      }
    }
    return taps;
  };
  std::vector<LevelTaps> levels;
  for (const auto& [level, weight] : footprint.levels) {
    if (weight == 0) continue;
    const Size size = chain.size.at_level(level);
    const Rect held = baked_level(chain, level).rect();
    levels.push_back({level, axis_taps(0, pixels_.x0, pixels_.x1, size.width, held.x0, 1),
                      axis_taps(1, pixels_.y0, pixels_.y1, size.height, held.y0, weight)});
  }
  return levels;
}

void Sampler::filter_by_pixel(std::span<const Target> targets, const Window& window,
                              const std::optional<Box>& only_uv) {
  const MipChain& lead = *targets[0].chain;
  const StepMapping steps(window);
  const Vec2 origin = window.to_texture({0, 0});
  const auto add_bilinear = [&](int x, int y, int level, const Vec2& at, double weight) {
    const Rect held = baked_level(lead, level).rect();
    const Between across(at[0], lead.size.at_level(level).width, held.x0, filtering_.nearest);
    const Between down(at[1], lead.size.at_level(level).height, held.y0, filtering_.nearest);
    const auto right = static_cast<float>(across.part);
    const auto upper_weight = static_cast<float>(weight * (1 - down.part));
    const auto lower_weight = static_cast<float>(weight * down.part);
    for (const Target& target : targets) {
      const Plane& plane = *target.chain->levels[level];
      const auto between = [&](int row) {
        return plane(across.first, row) + right * (plane(across.second, row) - plane(across.first, row));
      };
      (*target.sum)(x, y) += upper_weight * between(down.first) + lower_weight * between(down.second);
    }
  };
  std::optional<Footprint> found;  // on a flat lid, one serves all
  for_each_point(only_uv, [&](int x, int y, const SurfacePoint& point) {
    if (!found || !camera_.flat()) found = footprint_of(steps(point), window, lead.size, lead.level_count());
    const Footprint& footprint = *found;
    const Vec2 centre = steps(point.uv);
    for (int tap = 0; tap < footprint.taps; ++tap) {
      const Vec2 at = {origin[0] + centre[0] + footprint.tap_offset(tap, 0),
                       origin[1] + centre[1] + footprint.tap_offset(tap, 1)};
      for (const auto& [level, weight] : footprint.levels) {
        if (weight > 0) add_bilinear(x, y, level, at, weight / footprint.taps);
      }
    }
  });
}

void Sampler::add_needs(const Window& window, TexelNeeds& needs) const {
  if (!camera_.flat()) {  // towards the silhouette, a pixel may read anything
    needs = TexelNeeds::everything(needs.size());
    return;
  }
  for (const auto& [level, texels] : parts_read(window, needs.size())) needs.add(level, texels);
}

std::vector<LevelPart> Sampler::parts_read(const Window& window, Size top) const {
  const Grid flat = grid(window);
  const Footprint footprint = footprint_of(flat.steps, window, top, top.full_levels());
  Box bounds = kNoBox;
  for (const int x : {pixels_.x0, pixels_.x1 - 1}) {
    for (const int y : {pixels_.y0, pixels_.y1 - 1}) {
      for (const int tap : {0, footprint.taps - 1}) {
        const auto along = [&](int axis) {
          return flat.origin[axis] + x * flat.steps[0][axis] + y * flat.steps[1][axis] +
                 footprint.tap_offset(tap, axis);
        };
        bounds.include({along(0), along(1)});
      }
    }
  }
  std::vector<LevelPart> parts;
  for (const auto& [level, weight] : footprint.levels) {
    const Size size = top.at_level(level);
    if (weight > 0) parts.push_back({level, bounds.cells({1.0 / size.width, 1.0 / size.height}).grown(1)});
  }
  return parts;
}

std::vector<Vec2> jitter_cycle(int frames) {
  if (frames == 1) return {Vec2{0, 0}};
  std::vector<Vec2> shifts;
  for (int index = 1; index <= frames; ++index) {
    shifts.push_back({radical_inverse(index, 2) - 0.5, radical_inverse(index, 3) - 0.5});
  }
  return shifts;
}

}  // namespace glint
