// Whole tables through the library, baking included. processes.py times the command.
#include <benchmark/benchmark.h>

#include "experiments/api/glintsim/glintsim.h"

namespace {

void table(benchmark::State& state, const std::vector<std::string>& settings) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(glintsim::measure("preset-a", settings));
}

void by_level(benchmark::State& state, const std::string& profile, const std::string& skip = "true") {
  table(state, {"chains=nested,box,faceted", "levels=0,1,2,3", "profiles=" + profile, "skip=" + skip});
}

#define TABLE(...) BENCHMARK_CAPTURE(__VA_ARGS__)->Unit(benchmark::kMillisecond)->UseRealTime()

TABLE(by_level, engine, "engine");
TABLE(by_level, engine_dense, "engine", "false");
TABLE(by_level, published, "published");
TABLE(by_level, forecast, "forecast");
TABLE(by_level, minmax, "minmax");
TABLE(by_level, blinn, "blinn");
TABLE(by_level, coated, "coated");
TABLE(table, framings, {"framings=0.1,0.22,0.333,0.5"});

}  // namespace
