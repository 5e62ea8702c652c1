#include "server/store/sqlite/data_directory.hpp"

#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/sqlite/sqlite_store.hpp"

namespace dicehall {
namespace {

namespace fs = std::filesystem;

fs::path store_file(const fs::path& directory) {
  return directory / "dicehall.sqlite3";
}

[[noreturn]] void fail(const fs::path& path, std::string_view cause) {
  throw StoreError(fmt::format("{}: {}", path.string(), cause));
}

int open_or_fail(const fs::path& path, int flags) {
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) fail(path, std::generic_category().message(errno));
  return descriptor;
}

/// SQLite gives its side files the permissions of the main one.
void create_private_file(const fs::path& file) {
  ::close(open_or_fail(file, O_WRONLY | O_CREAT | O_EXCL));
}

void sync(const fs::path& path) {
  const int descriptor = open_or_fail(path, O_RDONLY);
  const int error = ::fsync(descriptor) == 0 ? 0 : errno;
  ::close(descriptor);
  if (error != 0) fail(path, std::generic_category().message(error));
}

void copy_whole(const fs::path& from, const fs::path& to) {
  if (!fs::is_regular_file(from)) fail(from, "there is no store here");
  const fs::path partial = fmt::format("{}.{}.partial", to.string(), ::getpid());
  create_private_file(partial);
  try {
    copy_sqlite_store(from, partial);
    sync(partial);
    fs::rename(partial, to);
  } catch (const std::exception& error) {
    fs::remove(partial);
    fail(from, fmt::format("cannot copy it to {}: {}", to.string(), error.what()));
  }
  sync(fs::absolute(to).parent_path());
}

}  // namespace

DataDirectory::DataDirectory(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  if (fs::create_directories(path_, error)) fs::permissions(path_, fs::perms::owner_all, error);
  if (error) fail(path_, "cannot make the data directory: " + error.message());
  locked_ = open_or_fail(path_, O_RDONLY | O_DIRECTORY);
  if (::flock(locked_, LOCK_EX | LOCK_NB) != 0) {
    const int cause = errno;
    ::close(locked_);
    fail(path_, cause == EWOULDBLOCK ? "the data directory is in use by another server"
                                     : std::generic_category().message(cause));
  }
}

DataDirectory::~DataDirectory() {
  ::close(locked_);
}

std::unique_ptr<Store> DataDirectory::open_store() const {
  const fs::path file = store_file(path_);
  if (!fs::exists(file)) {
    create_private_file(file);
    sync(path_);
  }
  try {
    return open_sqlite_store(file);
  } catch (const StoreError& error) {
    fail(file, error.what());
  }
}

fs::path DataDirectory::existing_store() const {
  if (!fs::exists(store_file(path_))) fail(path_, "there is no store here");
  return store_file(path_);
}

void DataDirectory::restore(const fs::path& backup) const {
  const fs::path file = store_file(path_);
  if (fs::exists(file) || fs::exists(file.string() + "-wal")) {
    fail(path_, "there is a store here already; restore into an empty directory");
  }
  copy_whole(backup, file);
}

void back_up(const fs::path& directory, const fs::path& backup) {
  std::error_code missing;
  if (fs::equivalent(directory, fs::absolute(backup).parent_path(), missing) &&
      backup.filename().string().starts_with(store_file(directory).filename().string())) {
    fail(backup, "that name belongs to the store itself; choose another");
  }
  copy_whole(store_file(directory), backup);
}

}  // namespace dicehall
