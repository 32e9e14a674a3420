// The finished cells of a study, one line each, under a hash of all that they depend on. A line is written as its cell
// ends, so a run that is killed loses at most a part of the last.
#pragma once

#include <fstream>
#include <unordered_map>

#include "experiments/harness/model/digest.h"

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

  struct Entry {
    std::string simd;  // the instruction set that computed it
    Values values;
  };

  // A cell of a caller's function has no key, as nothing tells whether that has changed.
  static std::optional<Digest> key_of(const Cell& cell, Digester& digester);
  std::optional<Entry> recall(const Digest& key);
  void record(const Digest& key, const Values& values);

 private:
  bool read(const Path& path, bool copy);
  void append(const std::string& line);

  Path path_;
  std::mutex guard_;
  std::ofstream file_;
  std::unordered_map<std::string, Entry> finished_;
};

}  // namespace glint
