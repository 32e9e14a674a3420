// Writes a set of files into a folder: all of them or none, and never over a file that someone else wrote or changed.
#pragma once

#include <list>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "experiments/harness/settings/node.h"

namespace glintsim {

class OutputFolder {
 public:
  // With `force`, any file may be replaced.
  OutputFolder(Path folder, bool force);

  // Fails now, before long work, if a file could not be replaced.
  void claim(const std::string& name) const;
  // From any thread.
  void add(const std::string& name, std::string_view bytes);
  // Copies in the files that a tree's paths name, and points the paths at the copies. Returns their hashes by name.
  std::map<std::string, std::string> carry_inputs(Node& settings);
  void commit();

 private:
  void write_ledger() const;

  Path folder_;
  bool force_;
  std::multimap<std::string, std::string> ours_;  // name and hash, of what we wrote before
  std::map<std::string, std::string> added_;
  std::list<StagedFile> staged_;
  std::mutex adding_;
};

}  // namespace glintsim
