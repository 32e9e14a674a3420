// Each kernel on one batch in the first-level cache: its time for one pixel under one light.
#include <benchmark/benchmark.h>

#include "sim/render/profile.h"
#include "tests/scenario.h"

namespace glint {
namespace {

struct Data {
  std::array<Batch, kSurfaceChannelCount> planes{};
  std::array<Batch, kSurfaceChannelCount> out{};
  RgbBatch colour{};
  LightBatch lights{{}};
  Angles angles{};
  SurfaceSpan surface{};
  Profile profile = engine();

  Data() {
    const std::array<float, kSurfaceChannelCount> pixel = {0.3F, 0.1F, 0.95F, 0.22F, 0.05F, 0.8F, 0.5F, 0.1F};
    for (size_t c = 0; c < planes.size(); ++c) {
      planes[c].fill(pixel[c]);
      surface[c] = planes[c].data();
    }
    lights.fill(incidence({30, 0}, {}));
    find_angles(surface, lights, kBatchSize, angles);
  }
};

template <class Kernel>
void time_kernel(const char* name, const Kernel& kernel) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
  benchmark::RegisterBenchmark(name, [kernel](benchmark::State& state) {
    Data data;
    while (state.KeepRunningBatch(kBatchSize)) {
      kernel(data);
      benchmark::ClobberMemory();
    }
  });
}

// Three dependent multiplications of three cycles each, which gives the clock's real speed.
void nine_cycles(benchmark::State& state) {
  uint64_t value = 3;
  while (state.KeepRunningBatch(1000)) {
    for (int i = 0; i < 1000; ++i) {
      value *= value;
      value *= value;
      value *= value;
    }
    benchmark::DoNotOptimize(value);
  }
}
BENCHMARK(nine_cycles)->Name("clock/nine_cycles");

const bool kRegistered = [] {
  time_kernel("kernel/decal", [](Data& d) {
    const Samples maps = {d.surface[0], d.surface[1], d.surface[2], d.surface[3], d.surface[4],
                          d.surface[5], d.surface[6], d.surface[7], d.surface[2]};
    std::array<float*, kSurfaceChannelCount> out{};
    std::ranges::transform(d.out, out.begin(), [](Batch& batch) { return batch.data(); });
    blend_decal({}, {}, maps, maps, {}, kBatchSize, out);
  });
  time_kernel("kernel/angles", [](Data& d) { find_angles(d.surface, d.lights, kBatchSize, d.angles); });
  time_kernel("kernel/specular",
              [](Data& d) { find_specular(d.profile.lighting, d.surface, d.angles, kBatchSize, d.colour.out()); });
  time_kernel("kernel/burley",
              [](Data& d) { d.profile.lighting.diffuse->find(d.angles, kBatchSize, d.out[0].data()); });
  time_kernel("kernel/scatter", [kernel = ScatterKernel({}, 0.0643)](Data& d) {
    std::array<const float*, 128> lines{};
    lines.fill(d.surface[kSurfaceZ]);
    const BlurPass pass = {{kBatchSize, 1}, &lines[64], d.surface[kSurfaceMetalness], d.colour.out(), false};
    kernel.blur(pass, std::nullopt, true);
    for (int c = 0; c < 3; ++c) kernel.blur(pass, c, true);
  });
  time_kernel("kernel/pq", [](Data& d) {
    for (int c = 0; c < 3; ++c) {
      pq_space().encode(100, d.surface[kAlbedo + c], kBatchSize, d.colour[c].data());
      pq_space().decode(100, d.colour[c].data(), kBatchSize, d.colour[c].data());
    }
  });
  time_kernel("kernel/temporal", [](Data& d) {
    const Clamp& filter = *d.profile.clamp();
    for (int c = 0; c < 3; ++c) {
      filter.rule->limits(filter, std::span(d.surface).first(5), kBatchSize, {d.out[0].data(), d.out[1].data()});
      const FilterFrame frame = {d.surface[0], d.out[0].data(), d.out[1].data(), d.colour[c].data()};
      settle_history(filter, {&frame, 1}, kBatchSize);
    }
  });
  return true;
}();

}  // namespace
}  // namespace glint
