#include "client-cli/session/state_file.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "client-cli/session/partial_file.hpp"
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

std::error_code make_private(const fs::path& directory) {
  std::error_code error = make_directories(directory);
  if (!error) fs::permissions(directory, fs::perms::owner_all, error);
  return error;
}

}  // namespace

fs::path state_file(std::string_view subject, std::string_view extension) {
  return state_directory() / to_hex(sha256(subject)).substr(0, 32).append(extension);
}

std::optional<std::string> save_state(const fs::path& file, std::string_view text) try {
  const fs::path directory = file.parent_path();
  if (directory.empty()) return "neither HOME nor XDG_STATE_HOME is set";
  if (const auto error = make_private(directory))
    return directory.string() + ": " + error.message();
  PartialFile partial(file, S_IRUSR | S_IWUSR);
  partial.add(text);
  partial.finish();
  return {};
} catch (const std::system_error& error) {
  return file.string() + ": " + error.code().message();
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
