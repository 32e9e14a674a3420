// What a call found.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "glintsim/control.h"

namespace glintsim {

// One figure, as a row of the CSV has it.
struct Row {
  std::string material;
  std::string region;
  std::string chain;
  std::string profile;
  std::optional<int> level;
  std::optional<double> mm_per_pixel;
  std::optional<std::uint64_t> seed;
  std::string metric;
  double value = 0;
  std::map<std::string, std::string> swept;
  std::optional<std::string> condition{};  // where the results have any
};

// The luminance that a pixel must pass to sparkle.
struct Threshold {
  std::string material;
  std::string profile;
  std::map<std::string, std::string> swept;
  double luminance = 0;
  std::optional<std::string> condition{};
};

// With its 95 % interval, where that has ends.
struct Estimate {
  double value = 0;
  std::optional<double> low{};
  std::optional<double> high{};
};

// Over the seeds. The row has no seed, and its value is the mean.
struct Mean {
  Row row;
  std::size_t seeds = 0;
  Estimate estimate;
};

// One chain against another, on the same seeds.
struct Comparison {
  Row row;  // its value is the difference
  std::string over;
  Estimate difference;
  std::optional<Estimate> ratio;
  bool within_noise = true;
};

enum class Format : std::uint8_t { kTable, kMarkdown, kHtml, kCsv, kJson };

class GLINTSIM_API Results {
 public:
  struct Contents;
  explicit Results(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  const std::string& name() const;
  std::vector<Row> rows() const;
  std::vector<Threshold> thresholds() const;
  std::vector<Mean> means() const;
  std::vector<Comparison> comparisons() const;
  // Of an inspection: what to read first.
  const std::vector<std::string>& verdict() const;
  // What was assumed.
  const std::vector<std::string>& notes() const;
  // Of a study: the cells that it took from its folder or its shards, and those that it measured.
  std::size_t recalled_cells() const;
  std::size_t measured_cells() const;

  std::string text(Format format = Format::kTable) const;

 private:
  std::shared_ptr<const Contents> contents_;
};

struct Check {
  enum class Outcome : std::uint8_t { kPassed, kFailed, kError };

  std::string experiment;
  Outcome outcome = Outcome::kPassed;
  std::string place;
  std::string cell;
  std::string message;  // what was expected, and what was found
};

class GLINTSIM_API Checks {
 public:
  struct Contents;
  explicit Checks(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  std::vector<Check> all() const;
  bool passed() const;
  // What became of each baseline that was to be written.
  const std::vector<std::string>& notes() const;
  std::string text(Format format = Format::kTable) const;

 private:
  std::shared_ptr<const Contents> contents_;
};

}  // namespace glintsim
