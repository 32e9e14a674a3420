// The figures of a run.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/pipeline/shot.h"

namespace glintsim {

// Text that many figures repeat is kept once, for the life of the process. Equal texts have equal addresses.
class Label {
 public:
  Label() : Label("") {}
  explicit Label(std::string_view text);

  const std::string& operator*() const { return *text_; }
  bool operator==(const Label&) const = default;
  // An order for look-ups only: it is not alphabetical, and differs between runs.
  auto operator<=>(const Label& other) const { return std::compare_three_way()(text_, other.text_); }

 private:
  const std::string* text_;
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

  auto operator<=>(const FigureKey&) const = default;  // NOLINT(modernize-use-nullptr): it mistakes the implicit 0
  Scale scale() const { return {level, mm_per_pixel}; }
};

struct Figure {
  FigureKey key;
  std::optional<uint64_t> seed;
  double value = 0;
  float threshold = 0;
};

struct SweptKey {
  std::string key;
  std::vector<std::string> labels;
};

struct Results {
  std::string name;
  std::vector<SweptKey> sweep;
  std::vector<Figure> figures;
  std::vector<std::string> notes;  // what was assumed
  std::set<std::string> simd;      // the instruction sets that computed them

  const std::string& swept_value(size_t point, size_t axis) const;
  // "lid, region lid, nested, engine, level 2, sparkle_pct", with the swept values.
  std::string describe(const FigureKey& key) const;
  void note(const std::string& text);
};

std::string describe(const Scale& scale);

}  // namespace glintsim
