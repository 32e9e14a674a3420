// The finished cells of a study, one line each, under a hash of all that they depend on. A line is written as its cell
// ends, so a run that is killed loses at most a part of the last.
#pragma once

#include <fstream>
#include <unordered_map>

#include "experiments/harness/running/fingerprint.h"
#include "experiments/harness/running/job.h"

namespace glintsim {

class Journal {
 public:
  // Reads the file if it exists, and appends to it.
  explicit Journal(Path path);

  // Takes in another journal's cells.
  void absorb(const Path& other);

  // Fills the job's finished cells, adds the instruction sets that computed them, and returns every cell's key.
  std::vector<std::string> recall(Job& job, std::set<std::string>& simd);
  void record(const std::string& key, const std::vector<double>& values);

  size_t recalled() const { return recalled_; }

 private:
  struct Entry {
    Label simd;
    std::vector<double> values;
  };
  void read(const Path& path, bool copy);
  void append(const std::string& line);

  Path path_;
  std::ofstream file_;
  std::unordered_map<std::string, Entry> finished_;
  Fingerprints fingerprints_;
  size_t recalled_ = 0;
};

}  // namespace glintsim
