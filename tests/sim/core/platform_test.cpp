#include "sim/core/platform.h"

#include <gtest/gtest.h>

#include "sim/core/files.h"

namespace glint {
namespace {

TEST(Allowance, IsTheTightestLimitOfAControlGroupAndItsParents) {
  const Path root = Path(testing::TempDir()) / ("glintsim-cgroup-" + std::to_string(process_id()));
  std::filesystem::create_directories(root / "proc/self");
  std::filesystem::create_directories(root / "sys/fs/cgroup/jobs/mine");
  write_file(root / "proc/self/cgroup", "0::/jobs/mine\n");
  write_file(root / "sys/fs/cgroup/jobs/memory.max", "300000000\n");
  write_file(root / "sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  write_file(root / "sys/fs/cgroup/jobs/mine/cpu.max", "100000 100000\n");
  const Allowance allowance = find_allowance(root);
  std::filesystem::remove_all(root);
  EXPECT_EQ(allowance.memory_bytes, 3e8);
  EXPECT_EQ(allowance.cores, 1);
}

}  // namespace
}  // namespace glint
