#include "client-cli/session/state_file.hpp"

#include <cerrno>
#include <cstdlib>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/crypto/crypto.hpp"
#include "common/flags/process.hpp"

namespace dicehall::client {
namespace {

namespace fs = std::filesystem;

fs::path state_directory() {
  if (const auto state = environment("XDG_STATE_HOME")) return fs::path(*state) / "dicehall";
  if (const auto home = environment("HOME")) return fs::path(*home) / ".local/state/dicehall";
  return {};
}

/// The error of the system call that has just been made, unless that succeeded.
std::error_code error_unless(bool succeeded) {
  return {succeeded ? 0 : errno, std::generic_category()};
}

std::error_code make_private(const fs::path& directory) {
  std::error_code error = make_directories(directory);
  if (!error) fs::permissions(directory, fs::perms::owner_all, error);
  return error;
}

}  // namespace

std::error_code sync_directory_of(const fs::path& file) {
  const int descriptor =
      ::open((file.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // Some file systems cannot sync a directory, and say so with EINVAL.
  const auto error = error_unless(descriptor >= 0 && (::fsync(descriptor) == 0 || errno == EINVAL));
  if (descriptor >= 0) ::close(descriptor);
  return error;
}

std::error_code make_directories(const fs::path& directory) {
  std::error_code error;
  fs::path path;
  for (const fs::path& part : directory) {
    path /= part;
    if (fs::create_directory(path, error)) error = sync_directory_of(path);
    if (error) break;
  }
  return error;
}

fs::path state_file(std::string_view subject, std::string_view extension) {
  return state_directory() / to_hex(sha256(subject)).substr(0, 32).append(extension);
}

std::optional<std::string> save_state(const fs::path& file, std::string_view text) {
  const fs::path directory = file.parent_path();
  if (directory.empty()) return "neither HOME nor XDG_STATE_HOME is set";
  std::error_code error = make_private(directory);
  if (error) return directory.string() + ": " + error.message();

  // mkstemp makes the file private from its first moment, and the rename makes it appear whole.
  std::string partial = file.string() + ".XXXXXX";
  const int descriptor = ::mkstemp(partial.data());
  errno = descriptor < 0 ? errno : ENOSPC;  // A short write sets none.
  error = error_unless(descriptor >= 0 &&
                       ::write(descriptor, text.data(), text.size()) == std::ssize(text) &&
                       ::fsync(descriptor) == 0);
  if (descriptor >= 0) ::close(descriptor);
  if (!error) fs::rename(partial, file, error);
  if (!error) error = sync_directory_of(file);
  if (!error) return {};
  ::unlink(partial.c_str());
  return file.string() + ": " + error.message();
}

StateLock::StateLock() {
  if (make_private(state_directory())) return;
  descriptor_ = ::open(state_directory().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  ::flock(descriptor_, LOCK_EX);
}

StateLock::StateLock(const fs::path& file) {
  if (make_private(file.parent_path())) return;
  descriptor_ = ::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  is_held_by_another_ = ::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

StateLock::~StateLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

}  // namespace dicehall::client
