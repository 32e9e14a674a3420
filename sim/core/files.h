#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "sim/core/memory.h"

namespace glint {

using Path = std::filesystem::path;

// The first `most_bytes` of a file. One that cannot be read is an InputError.
Bytes read_file(const Path& path, size_t most_bytes = std::string::npos);

// XXH3 with 128 bits, as `xxh128sum` prints it.
std::string hash_bytes(std::string_view bytes);

// An input with one content for as long as it is in use: a file that changes between two reads is an InputError, so
// figures, keys and archived copies cannot disagree. It may be used from several threads.
class InputFile {
 public:
  // `location` is where it lies for now, if that is not at its path.
  explicit InputFile(Path path, Path location = {});
  // One that a caller holds in memory; `name` gives its format.
  InputFile(Path name, Bytes bytes) : path_(std::move(name)), held_(std::make_shared<const Bytes>(std::move(bytes))) {}

  const Path& path() const { return path_; }
  size_t size() const;
  Bytes start(size_t most_bytes) const;
  std::shared_ptr<const Bytes> read() const;
  std::string hash() const;

 private:
  Bytes from_disk(size_t most_bytes) const;

  Path path_;
  Path location_;
  std::filesystem::file_time_type written_;
  std::shared_ptr<const Bytes> held_;
  mutable std::mutex hashing_;
  mutable std::string hash_;
};

using InputFilePtr = std::shared_ptr<const InputFile>;

// New contents for a file, held beside it until `commit`, so that the file is replaced whole or not at all. A symbolic
// link stays one, and the file keeps its permissions.
class StagedFile {
 public:
  StagedFile(const Path& target, std::string_view bytes);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();
  // Where the contents are until then.
  const Path& location() const { return staged_; }
  void commit();

 private:
  Path target_;
  Path staged_;
};

// Fails now, before long work, if no file could be written in this folder or it could not be made.
void require_writable(const Path& folder);
// The same, if something else has a file's name, or no file can have it.
void require_ordinary_file(const Path& path);

// Removes what was staged in a folder by processes that were killed.
void remove_abandoned_files(const Path& folder);

void write_file(const Path& path, std::string_view bytes);

}  // namespace glint
