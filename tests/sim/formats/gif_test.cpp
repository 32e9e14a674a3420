#include "sim/formats/gif.h"

#include <gtest/gtest.h>

#include "sim/core/call.h"

namespace glint {
namespace {

TEST(Gif, StopsBetweenFrames) {
  std::atomic<bool> cancel = false;
  Call call = {.cancel = &cancel};
  const TaskScope scope({&call, 1});
  size_t asked = 0;
  const auto frame = [&](size_t index) {
    ++asked;
    cancel = index == 1;
    return ByteImage{{2, 2}, 3, Buffer<unsigned char>(12, 7)};
  };
  EXPECT_THROW(encode_gif(5, frame), Cancellation);
  EXPECT_EQ(asked, 2);
}

}  // namespace
}  // namespace glint
