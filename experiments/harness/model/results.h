// The figures of a run.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "experiments/harness/model/sweep.h"
#include "sim/scene/scene.h"

namespace glint {

// Text that many figures repeat, and so share.
class Label {
 public:
  Label() = default;
  explicit Label(std::string_view text) : text_(std::make_shared<const std::string>(text)) {}

  const std::string& operator*() const;
  bool operator==(const Label& other) const { return text_ == other.text_ || **this == *other; }
  std::strong_ordering operator<=>(const Label& other) const {
    return text_ == other.text_ ? std::strong_ordering::equal : **this <=> *other;
  }

 private:
  std::shared_ptr<const std::string> text_;
};

// What a figure is of, its seed aside.
struct FigureKey {
  Label material;
  Label region;
  Label chain;
  Label profile;
  Label metric;
  int level = -1;
  uint32_t point = 0;  // of the sweep
  double mm_per_pixel = 0;
  Label condition{};

  auto operator<=>(const FigureKey&) const = default;  // NOLINT(modernize-use-nullptr): it mistakes the implicit 0
  Scale scale() const { return {level, mm_per_pixel}; }
};

struct Figure {
  FigureKey key;
  std::optional<uint64_t> seed;
  double value = 0;
  float threshold = 0;
};

struct Results {
  std::string name;
  Sweep sweep{};
  Buffer<Figure> figures{};
  std::vector<std::string> verdict{};  // what to read first
  std::vector<std::string> notes{};    // what was assumed
  std::set<std::string> simd{};        // the instruction sets that computed them

  // "lid, region lid, nested, engine, level 2, sparkle_pct", with the swept values.
  std::string describe(const FigureKey& key) const;
  void note(const std::string& text);
  bool has_conditions() const;
  // The first figure of each material, profile, condition and point of the sweep.
  std::vector<const Figure*> thresholds() const;
};

}  // namespace glint
