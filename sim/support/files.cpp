#include "sim/support/files.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "sim/support/error.h"

namespace glintsim {

std::string read_file(const Path& path, size_t most_bytes) {
  std::error_code failure;
  const size_t size = std::filesystem::file_size(path, failure);
  if (failure) throw InputError("{}: {}; check the path", path.string(), failure.message());
  std::string bytes(std::min(size, most_bytes), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError("{}: {}; check its permissions", path.string(), std::generic_category().message(errno));
  }
  return bytes;
}

StagedFile::StagedFile(Path target, std::string_view bytes)
    : target_(std::move(target)),
      staged_(target_.parent_path() / fmt::format(".{}.{}.partial", target_.filename().string(), getpid())) {
  if (target_.has_parent_path()) std::filesystem::create_directories(target_.parent_path());
  if (std::filesystem::exists(target_) && !std::filesystem::is_regular_file(target_)) {
    throw InputError("{} is not an ordinary file; choose another name", target_.string());
  }
  std::ofstream file(staged_, std::ios::binary);
  file.write(bytes.data(), std::ssize(bytes));
  file.close();
  if (!file) {
    const int cause = errno;
    unlink(staged_.c_str());
    throw std::system_error(cause, std::generic_category(), "cannot write " + target_.string());
  }
}

StagedFile::~StagedFile() { unlink(staged_.c_str()); }

void StagedFile::commit() { std::filesystem::rename(staged_, target_); }

void write_file(const Path& path, std::string_view bytes) { StagedFile(path, bytes).commit(); }

}  // namespace glintsim
