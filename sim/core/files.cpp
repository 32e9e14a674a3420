#include "sim/core/files.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "sim/core/error.h"
#include "sim/core/names.h"
#include "sim/core/platform.h"

namespace glint {
namespace {

namespace fs = std::filesystem;

size_t size_of(const Path& path) {
  std::error_code failure;
  const size_t size = fs::file_size(path, failure);
  if (failure) throw InputError("{}: {}; check the path", path.string(), failure.message());
  return size;
}

[[noreturn]] void refuse_changed(const Path& path) {
  throw InputError("{} changed while it was in use; run the command again", path.string());
}

Path through_links(Path path) {
  constexpr int kMostLinks = 40;
  for (int link = 0; link < kMostLinks && fs::is_symlink(path); ++link)
    path = path.parent_path() / fs::read_symlink(path);
  return path;
}

}  // namespace

Bytes read_file(const Path& path, size_t most_bytes) {
  Bytes bytes(std::min(size_of(path), most_bytes), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError("{}: {}; check its permissions", path.string(), std::generic_category().message(errno));
  }
  return bytes;
}

std::string hash_bytes(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

InputFile::InputFile(Path path, Path location)
    : path_(std::move(path)), location_(location.empty() ? path_ : std::move(location)) {
  std::error_code missing;  // the first read says so
  written_ = fs::last_write_time(location_, missing);
}

// Once there is a hash, that tells whether it has changed. Until then, its time must.
Bytes InputFile::from_disk(size_t most_bytes) const {
  Bytes bytes = read_file(location_, most_bytes);
  const std::scoped_lock lock(hashing_);
  if (hash_.empty() && fs::last_write_time(location_) != written_) refuse_changed(path_);
  return bytes;
}

size_t InputFile::size() const { return held_ ? held_->size() : size_of(location_); }

Bytes InputFile::start(size_t most_bytes) const { return held_ ? held_->substr(0, most_bytes) : from_disk(most_bytes); }

std::shared_ptr<const Bytes> InputFile::read() const {
  std::shared_ptr<const Bytes> bytes = held_ ? held_ : std::make_shared<const Bytes>(from_disk(std::string::npos));
  const std::string found = hash_bytes(*bytes);
  const std::scoped_lock lock(hashing_);
  if (hash_.empty()) hash_ = found;
  if (hash_ != found) refuse_changed(path_);
  return bytes;
}

std::string InputFile::hash() const {
  std::unique_lock lock(hashing_);
  if (!hash_.empty()) return hash_;
  lock.unlock();
  read();
  return hash();
}

StagedFile::StagedFile(const Path& target, std::string_view bytes)
    : target_(through_links(target)),
      staged_(target_.parent_path() / fmt::format(".{}.{}.partial", target_.filename().string(), process_id())) {
  if (target_.has_parent_path()) fs::create_directories(target_.parent_path());
  require_ordinary_file(target_);
  std::ofstream file(staged_, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) {
    const std::system_error failure(errno, std::generic_category(), "cannot write " + target_.string());
    std::error_code ignored;
    fs::remove(staged_, ignored);
    throw std::system_error(failure);
  }
}

StagedFile::~StagedFile() {
  std::error_code ignored;
  fs::remove(staged_, ignored);
}

void StagedFile::commit() {
  if (fs::exists(target_)) fs::permissions(staged_, fs::status(target_).permissions());
  fs::rename(staged_, target_);
}

void require_ordinary_file(const Path& path) {
  std::error_code failure;
  const fs::file_type type = fs::status(path, failure).type();
  if (type == fs::file_type::regular || type == fs::file_type::not_found) return;
  throw InputError("{}{}; choose another name", path.string(),
                   failure ? ": " + failure.message() : " is not an ordinary file");
}

void require_writable(const Path& folder) {
  Path nearest = through_links(fs::absolute(folder.empty() ? "." : folder));
  std::error_code hidden;
  while (!fs::exists(nearest, hidden) && nearest.has_relative_path()) nearest = nearest.parent_path();
  // Permissions do not tell: they let root write in /proc, and anyone on a full disk.
  try {
    const StagedFile trial(nearest / "glintsim-trial", "trial");
  } catch (const std::system_error& failure) {
    throw std::system_error(failure.code(), "cannot write in " + (folder.empty() ? nearest : folder).string());
  }
}

void remove_abandoned_files(const Path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const Path name = entry.path().filename();
    const std::string owner = name.stem().extension().string();
    if (!name.string().starts_with('.') || name.extension() != ".partial" || owner.empty()) continue;
    const std::optional<int> id = parse_number<int>(std::string_view(owner).substr(1));
    if (id && *id > 0 && !process_is_running(*id)) fs::remove(entry.path(), ignored);
  }
}

void write_file(const Path& path, std::string_view bytes) {
  remove_abandoned_files(path.parent_path());
  StagedFile(path, bytes).commit();
}

}  // namespace glint
