// Writes a set of files into a folder: all of them or none, and never over a file that someone else wrote or changed.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <mutex>

#include "sim/core/files.h"

namespace glint {

class OutputFolder {
 public:
  // With `force`, any file may be replaced; otherwise never one that `is_input` says is.
  OutputFolder(Path folder, bool force, std::function<bool(const Path&)> is_input = nullptr);

  // Fails now, before long work, if a file could not be replaced.
  void claim(const std::string& name) const;
  // From any thread. The result can be read until the commit.
  InputFilePtr add(const std::string& name, std::string_view bytes);
  // A file of ours that this set has no use for goes, so that it cannot pass for a part of it. Claim it first.
  void remove(const std::string& name) { outdated_.push_back(name); }
  void commit();

 private:
  void write_ledger() const;

  Path folder_;
  bool force_;
  std::function<bool(const Path&)> is_input_;
  std::vector<std::string> outdated_;
  std::multimap<std::string, std::string> ours_;  // name and hash, of what we wrote before
  std::map<std::string, std::string> added_;
  std::list<StagedFile> staged_;
  std::mutex adding_;
};

}  // namespace glint
