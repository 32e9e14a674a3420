// Numbers from 0 to 1 that fill that range evenly over any run of rounds. A round moves all texels the same way, so
// draws that were merely random would leave the last rounds' luck in the mean colour.
#pragma once

#include <cstddef>

namespace glint {

class EvenDraws {
 public:
  explicit EvenDraws(int round) : round_(round) {}

  // Each call of a round steps by the root of another prime.
  double next();

 private:
  int round_;
  size_t taken_ = 0;
};

}  // namespace glint
