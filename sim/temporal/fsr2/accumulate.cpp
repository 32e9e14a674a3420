// FSR 2's work on each display pixel: upsample the frame, hold the history to it unless a lock protects that, and
// blend.
#include <cmath>
#include <numbers>

#include "sim/core/dispatch.h"
#include "sim/temporal/fsr2/fsr2.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/temporal/fsr2/accumulate.cpp"
#include <hwy/foreach_target.h>

#include "sim/temporal/fsr2/fsr2-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// For each display pixel of an axis: the first of its three rendered pixels, and for each of those the squared
// distance and whether it is on the screen.
struct Axis {
  Buffer<int32_t> first;
  std::array<Buffer<float>, 3> distance2;
  std::array<Buffer<float>, 3> on_screen;

  Axis(int from, int to, int low, int high, double upscale, double jitter) {
    for (int pixel = from; pixel < to + kLanes; ++pixel) {
      const double at = (std::min(pixel, to - 1) + 0.5) / upscale;
      first.push_back(static_cast<int32_t>(std::floor(at)) - 1);
      for (int tap = 0; tap < 3; ++tap) {
        const int source = first.back() + tap;
        const double distance = source + 0.5 - jitter - at;
        distance2[tap].push_back(static_cast<float>(distance * distance));
        on_screen[tap].push_back(source >= low && source < high ? 1 : 0);
      }
    }
  }
};

struct Upsampled {
  Triple colour;
  Vec weight;
  Triple mean;
  Triple deviation;
  Triple least;
  Triple most;
};

// `narrowing` scales the distances in an approximation of Lanczos 2.
HWY_INLINE Upsampled upsample(const Image& prepared, const Axis& across, int column, const Axis& down, int row,
                              Vec narrowing, Vec speed) {
  // A rendered pixel is at least as wide as a display pixel, so one vector holds a tap for all of the lanes.
  const int left = across.first[column];
  const auto lanes = IndicesFromVec(Floats(), LoadU(Ints(), &across.first[column]) - Set(Ints(), left));
  const Vec falloff = (splat(2) + saturate(speed * splat(1.F / 50))) * splat(-std::numbers::log2e_v<float>);
  std::array<Vec, 3> box_across;
  for (int tap = 0; tap < 3; ++tap) box_across[tap] = exp2(falloff * load(&across.distance2[tap][column]));
  const Vec zero = splat(0);
  const Triple none = {zero, zero, zero};
  const Vec most = splat(kMostHalf);
  Upsampled sum = {none, zero, none, none, {most, most, most}, {Neg(most), Neg(most), Neg(most)}};
  Vec box_weight = zero;
  for (int line = 0; line < 3; ++line) {
    const Vec down2 = splat(down.distance2[line][row]);
    const Vec box_down = exp2(falloff * down2);
    const RgbIn source = prepared.in(left, down.first[row] + line);
    for (int tap = 0; tap < 3; ++tap) {
      const Triple near = load(source.data(), tap);
      const Triple value = {TableLookupLanes(near.x, lanes), TableLookupLanes(near.y, lanes),
                            TableLookupLanes(near.z, lanes)};
      const Vec z = Min(splat(4), square(narrowing) * (load(&across.distance2[tap][column]) + down2));
      const Vec weight = MulSub(splat(25.F / 16), square(MulSub(splat(0.4F), z, splat(1))), splat(9.F / 16)) *
                         square(MulSub(splat(0.25F), z, splat(1))) * load(&across.on_screen[tap][column]) *
                         splat(down.on_screen[line][row]);
      const Vec box = box_across[tap] * box_down;
      add_scaled(sum.colour, value, weight);
      add_scaled(sum.mean, value, box);
      add_scaled(sum.deviation, {square(value.x), square(value.y), square(value.z)}, box);
      sum.weight += weight;
      box_weight += box;
      sum.least = least_of(sum.least, value);
      sum.most = most_of(sum.most, value);
    }
  }
  sum.colour = least_of(most_of(scaled(sum.colour, splat(1) / Max(sum.weight, splat(0.001F))), sum.least), sum.most);
  sum.weight = IfThenElseZero(sum.weight > splat(0.001F), sum.weight * splat(1.F / 12));
  sum.mean = scaled(sum.mean, splat(1) / box_weight);
  const Triple squares = scaled(sum.deviation, splat(1) / box_weight);
  sum.deviation = {Sqrt(Abs(squares.x - square(sum.mean.x))), Sqrt(Abs(squares.y - square(sum.mean.y))),
                   Sqrt(Abs(squares.z - square(sum.mean.z)))};
  return sum;
}

struct Lock {
  Vec life;
  Vec luma;
  Vec change;  // of the shading, since the lock was made
  Vec strength;
};

// One sighting of a thin feature protects nothing: it takes a second before the first has run out.
HWY_INLINE Lock renew_lock(Vec life, Vec luma, Vec shading, hn::Mask<Floats> thin, Vec& reactivity) {
  luma = IfThenElse(luma == splat(0), shading, luma);
  const Vec change = splat(1) - ratio(luma, shading);
  const auto young = life <= splat(1);
  luma = IfThenElse(thin, shading, IfThenElse(young, (luma + shading) * splat(0.5F), luma));
  life = IfThenElse(thin, IfThenElse(life == splat(0), splat(1), splat(2)),
                    IfThenZeroElse(AndNot(young, change > splat(0.1F)), life));
  reactivity = Max(reactivity, saturate(MulSub(change, splat(10), splat(1))));
  life *= splat(1) - reactivity;
  return {life, luma, change, saturate(splat(4) * (life - splat(1))) * ratio(luma, shading)};
}

// Whether the luma is swinging back to a value that it had before. The past lumas are 8-bit codes, and move on by one.
HWY_INLINE hn::Mask<Floats> is_flickering(const Upsampled& now, Vec change, float* const* past, int at) {
  const Vec code = Round(splat(255) * now.mean.x / (splat(1) + Max(splat(0), now.mean.x)));
  std::array<Vec, 4> codes;
  for (int i = 0; i < 4; ++i) codes[i] = IfThenElseZero(change < splat(0.1F), load(past[i] + at));
  const Vec step = code - codes[0];
  auto returns = FirstN(Floats(), 0);
  for (int i = 1; i < 4; ++i) {
    returns = Or(returns, And((code - codes[i]) * step > splat(0), Abs(code - codes[i]) < Abs(step)));
    store(codes[i - 1], past[i] + at);
  }
  store(code, past[0] + at);
  constexpr float kLeastDeviation = 0.03971F;  // (σ / 0.1)⁶ > 1 / 255
  return And(And(returns, now.deviation.x > splat(kLeastDeviation)), codes[2] != splat(0));
}

// Draws the history towards the box of the frame's colours, and weakens it, as far as `keep` allows.
HWY_INLINE void rectify(const Upsampled& now, Vec width, Vec keep, Triple& history, Vec& weight) {
  Triple low = now.mean;
  Triple high = now.mean;
  add_scaled(low, now.deviation, Neg(width));
  add_scaled(high, now.deviation, width);
  const Triple held = least_of(most_of(history, most_of(low, now.least)), least_of(high, now.most));
  const auto outside = Or(held.x != history.x, Or(held.y != history.y, held.z != history.z));
  keep = IfThenElse(outside, keep, splat(1));
  history = blend(held, history, keep);
  weight = lerp(Min(weight, splat(0.1F)), weight, keep);
}

HWY_INLINE Vec next_reactivity(Vec reactivity, Vec speed, hn::Mask<Floats> fresh) {
  const Vec capped = Min(splat(0.99F), reactivity);
  Vec next = IfThenElse(fresh, splat(1), square(Max(capped, lerp(capped, splat(0.4F), saturate(speed)))));
  next = IfThenElse(speed >= splat(0.1F), Neg(Max(splat(0.001F), next)), next);
  return Trunc(stored(next) * splat(0x1p24F)) * splat(0x1p-24F);  // a half float holds nothing smaller
}

void accumulate_frame(const Upscaler& upscaler, const Fsr2Frame& frame, Fsr2Memory& memory) {
  const Rect screen = memory.fresh.rect();
  const Rect& rendered = frame.rendered;
  const Axis across(screen.x0, screen.x1, rendered.x0, rendered.x1, upscaler.upscale, frame.jitter[0]);
  const Axis down(screen.y0, screen.y1, rendered.y0, rendered.y1, upscaler.upscale, frame.jitter[1]);
  const auto upscale = static_cast<float>(upscaler.upscale);
  const Vec still_width = splat(std::min(20.F, std::pow(upscale, 6.F)));
  const Vec ageing = splat(12 / (0.74F * static_cast<float>(upscaler.phases())));
  for (int y = screen.y0; y < screen.y1; ++y) {
    std::array<float*, Fsr2Memory::kCount> own{};
    for (size_t i = 0; i < own.size(); ++i) own[i] = memory.planes[i].row(y);
    for (int i = 0; i < screen.width(); i += kLanes) {
      const auto fresh = load(memory.fresh.row(y) + i) > splat(0);
      const Vec speed = load(memory.speed.row(y) + i);
      const Vec signed_reactivity = load(own[Fsr2Memory::kReactivity] + i);
      Vec reactivity = saturate(Abs(signed_reactivity));
      const Lock lock =
          renew_lock(load(own[Fsr2Memory::kLockLife] + i), load(own[Fsr2Memory::kLockLuma] + i),
                     load(frame.shading.row(y) + i), AndNot(fresh, load(frame.thin.row(y) + i) > splat(0)), reactivity);

      const Vec widening = IfThenElse(fresh, splat(1), reactivity);
      const Vec narrowest = splat(std::min(1.99F, upscale)) * (splat(1) - widening);
      const Upsampled now =
          upsample(frame.prepared, across, i, down, y - screen.y0,
                   lerp(narrowest, Max(splat(1), splat(0.3F) * (splat(1) + narrowest)), widening), speed);
      const Vec flicker = IfThenElseZero(is_flickering(now, lock.change, &own[Fsr2Memory::kPastLuma], i),
                                         splat(1) - root(reactivity, 6));

      const Vec moving = IfThenElse(signed_reactivity < splat(0), splat(1), saturate(speed * splat(10)));
      const Vec racing = saturate(speed * splat(1.F / 20));
      Vec weight = splat(1) - reactivity;
      weight = Min(weight, lerp(weight, splat(10) * now.weight, moving));
      weight = Min(weight, lerp(weight, now.weight, racing));
      Triple history = to_ycocg(in_range(load(own.data(), i)));
      rectify(now, lerp(still_width, splat(1), racing), saturate(Max(flicker, lock.strength)), history, weight);

      // The mean is taken of tone-mapped colours, which crushes a glint that only some frames hit.
      const Triple current = to_rgb(now.colour);
      const Triple colour = tone_unmapped(blend(tone_mapped(to_rgb(history)), tone_mapped(current),
                                                now.weight / Max(splat(0.001F), weight + now.weight)));
      store(stored(IfThenElse(fresh, current.x, colour.x)), own[0] + i);
      store(stored(IfThenElse(fresh, current.y, colour.y)), own[1] + i);
      store(stored(IfThenElse(fresh, current.z, colour.z)), own[2] + i);
      store(next_reactivity(reactivity, speed, fresh), own[Fsr2Memory::kReactivity] + i);
      store(stored(Max(splat(0), NegMulAdd(ageing, now.weight, lock.life))) * load(memory.stays.row(y) + i),
            own[Fsr2Memory::kLockLife] + i);
      store(stored(lock.luma), own[Fsr2Memory::kLockLuma] + i);
      store(splat(0), memory.fresh.row(y) + i);
    }
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

GLINTSIM_DISPATCH(accumulate_frame, (const Upscaler& upscaler, const Fsr2Frame& frame, Fsr2Memory& memory),
                  (upscaler, frame, memory))

}  // namespace glint
#endif
