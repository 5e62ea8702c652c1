#include "server/store/sqlite/partial_file.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace dicehall {
namespace {

constexpr std::string_view folder_prefix = ".dicehall-partial-";
constexpr std::array partial_names{"copy.partial", "copy.partial-journal", "copy.partial-wal",
                                   "copy.partial-shm"};
constexpr std::array ending_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

// For the signal handler, and so changed only while the signals are blocked.
std::string open_path;
int open_folder = -1;

/// Safe in a signal handler.
void delete_folder(int folder, const char* path) {
  for (const char* name : partial_names) ::unlinkat(folder, name, 0);
  ::rmdir(path);
}

void delete_and_end(int signal) {
  delete_folder(open_folder, open_path.c_str());
  sigset_t none;
  sigemptyset(&none);
  ::pthread_sigmask(SIG_SETMASK, &none, nullptr);  // ThreadSanitizer would ignore SA_NODEFER.
  static_cast<void>(::raise(signal));
  ::_exit(128 + signal);  // A container's first process outlives that.
}

/// A signal that is ignored, as under nohup, stays so.
void replace_handlers(void (*from)(int), void (*to)(int)) {
  for (const int signal : ending_signals) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (action.sa_handler != from) continue;
    action.sa_handler = to;
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    ::sigaction(signal, &action, nullptr);
  }
}

class BlockedSignals {
 public:
  BlockedSignals() {
    sigset_t all;
    sigfillset(&all);
    ::pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  ~BlockedSignals() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;

 private:
  sigset_t before_{};
};

int open_as_folder(const char* path) {
  return ::open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

void delete_abandoned_folders(const std::filesystem::path& parent) {
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(parent, unreadable)) {
    if (!entry.path().filename().string().starts_with(folder_prefix)) continue;
    const int folder = open_as_folder(entry.path().c_str());
    if (folder < 0) continue;
    // One without its file may be about to be locked.
    if (::faccessat(folder, partial_names[0], F_OK, 0) == 0 &&
        ::flock(folder, LOCK_EX | LOCK_NB) == 0)
      delete_folder(folder, entry.path().c_str());
    ::close(folder);
  }
}

}  // namespace

PartialFile::PartialFile(const std::filesystem::path& parent) {
  delete_abandoned_folders(parent);
  const BlockedSignals blocked;
  open_path = (parent / folder_prefix).string() + "XXXXXX";
  if (::mkdtemp(open_path.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), parent.string());
  path_ = std::filesystem::path(open_path) / partial_names[0];
  open_folder = folder_ = open_as_folder(open_path.c_str());
  ::flock(folder_, LOCK_EX);
  // SQLite gives its side files the permissions of the main one.
  file_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file_ < 0) {
    const int cause = errno;
    ::close(folder_);
    ::rmdir(open_path.c_str());
    throw std::system_error(cause, std::generic_category(), parent.string());
  }
  replace_handlers(SIG_DFL, delete_and_end);
}

PartialFile::~PartialFile() {
  const BlockedSignals blocked;
  replace_handlers(delete_and_end, SIG_DFL);
  ::close(file_);
  delete_folder(folder_, open_path.c_str());
  ::close(folder_);
}

/// The system reports a failure only once.
std::error_code PartialFile::sync() {
  if (::fsync(file_) != 0) failure_.assign(errno, std::generic_category());
  return failure_;
}

}  // namespace dicehall
