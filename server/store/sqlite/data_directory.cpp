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

/// A store is never made empty, so one that is has been cut. SQLite would take it for a new one,
/// and throw its write-ahead log away.
void require_store(const fs::path& file) {
  if (!fs::is_regular_file(file)) fail(file, "there is no store here");
  if (fs::file_size(file) == 0) {
    fail(file,
         "the store is empty, so it has been cut short. Restore a backup into an empty directory, "
         "or delete the store's files to start a new hall");
  }
}

/// Has `fill` write a new file near `file`, which then appears whole or not at all, under the name
/// that `fill` gives.
void make_whole(const fs::path& file, const std::function<fs::path(const fs::path&)>& fill) {
  const fs::path partial = fmt::format("{}.{}.partial", file.string(), ::getpid());
  fs::remove(partial);
  create_private_file(partial);
  try {
    const fs::path name = fill(partial);
    sync(partial);
    fs::rename(partial, name);
  } catch (const std::exception&) {
    fs::remove(partial);
    throw;
  }
  sync(fs::absolute(file).parent_path());
}

StoreCopy copy_whole(const fs::path& from, const fs::path& to) {
  require_store(from);
  StoreCopy copy{to};
  try {
    make_whole(to, [&](const fs::path& partial) {
      // Left to the end, so much would be written at once that a server's syncs waited for it.
      const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(partial.c_str(), "re"),
                                                                 std::fclose);
      copy.report = copy_sqlite_store(from, partial, [&] {
        if (file) ::fsync(::fileno(file.get()));
      });
      for (int number = 1; !copy.report.lost.empty() && fs::exists(copy.file); ++number)
        copy.file = fmt::format("{}.damaged-{}", to.string(), number);
      return copy.file;
    });
  } catch (const std::exception& error) {
    fail(from, fmt::format("cannot copy it to {}: {}", to.string(), error.what()));
  }
  return copy;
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
  if (!fs::exists(file) && !fs::exists(file.string() + "-wal")) {
    make_whole(file, [&](const fs::path& partial) {
      open_sqlite_store(partial);
      return store_file(path_);
    });
  }
  require_store(file);
  try {
    return open_sqlite_store(file);
  } catch (const StoreDamage& damage) {
    throw StoreDamage(fmt::format("{}: {}", file.string(), damage.what()));
  } catch (const StoreError& error) {
    fail(file, error.what());
  }
}

fs::path existing_store(const fs::path& directory) {
  require_store(store_file(directory));
  return store_file(directory);
}

StoreCopy DataDirectory::restore(const fs::path& backup) const {
  const fs::path file = store_file(path_);
  if (fs::exists(file) || fs::exists(file.string() + "-wal")) {
    fail(path_, "there is a store here already; restore into an empty directory");
  }
  return copy_whole(backup, file);
}

StoreCopy back_up(const fs::path& directory, const fs::path& backup) {
  std::error_code missing;
  if (fs::equivalent(directory, fs::absolute(backup).parent_path(), missing) &&
      backup.filename().string().starts_with(store_file(directory).filename().string())) {
    fail(backup, "that name belongs to the store itself; choose another");
  }
  return copy_whole(store_file(directory), backup);
}

}  // namespace dicehall
