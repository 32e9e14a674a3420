// The hash of a whole value: its key in every cache and journal.
#pragma once

#include <map>

#include "bake/fit/stand_ins.h"
#include "experiments/harness/model/cell.h"

namespace glint {

using Digest = std::string;

// A file counts by its contents and its ending, and not by where it lies. What values share is hashed once.
class Digester {
 public:
  Digest operator()(const Cell& cell);
  Digest operator()(const std::shared_ptr<const MaterialSpec>& material);
  Digest operator()(const std::shared_ptr<const ChainSpec>& chain);
  Digest operator()(const FitSettings& settings);

  // It hashes nothing, and so reads no file, if they are one object.
  template <class Value>
  bool same(const std::shared_ptr<const Value>& first, const std::shared_ptr<const Value>& second) {
    return first == second || (first->name == second->name && (*this)(first) == (*this)(second));
  }

 private:
  class Writer;

  std::map<std::shared_ptr<const void>, Digest> shared_;
};

}  // namespace glint
