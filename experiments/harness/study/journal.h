// The finished cells of a study, one line each, under a hash of all that they depend on. A line is written as its cell
// ends, so a run that is killed loses at most a part of the last.
#pragma once

#include <fstream>
#include <unordered_map>

#include "experiments/harness/study/renderers.h"

namespace glint {

// A hash of the sources, the compiler and its options.
std::string_view build_digest();

// It may be used from several threads.
class Journal {
 public:
  // Reads the file if it exists, and appends to it. One that is not a journal is an InputError, or with `force` is
  // replaced.
  Journal(Path path, bool force);

  // Takes in another journal's cells.
  void absorb(const Path& other);

  // Fills the job's finished cells, adds the instruction sets that computed them, and returns every cell's key. A cell
  // of a caller's function has none, as nothing tells whether that has changed.
  std::vector<std::string> recall(Job& job, std::set<std::string>& simd);
  void record(const std::string& key, const std::vector<double>& values);

 private:
  struct Entry {
    std::string simd;
    std::vector<double> values;
  };
  bool read(const Path& path, bool copy);
  void append(const std::string& line);

  Path path_;
  std::mutex guard_;
  std::ofstream file_;
  std::unordered_map<std::string, Entry> finished_;
};

}  // namespace glint
