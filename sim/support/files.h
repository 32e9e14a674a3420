#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace glintsim {

using Path = std::filesystem::path;

// The first `most_bytes` of a file. One that cannot be read is an InputError.
std::string read_file(const Path& path, size_t most_bytes = std::string::npos);

// New contents for a file, held beside it until `commit`, so that the file is replaced whole or not at all.
class StagedFile {
 public:
  StagedFile(Path target, std::string_view bytes);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();
  void commit();

 private:
  Path target_;
  Path staged_;
};

void write_file(const Path& path, std::string_view bytes);

}  // namespace glintsim
