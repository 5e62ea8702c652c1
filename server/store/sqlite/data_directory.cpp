#include "server/store/sqlite/data_directory.hpp"

#include <cerrno>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/sqlite/partial_file.hpp"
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

/// Makes a folder's entries durable. One that we may not read, or that cannot be synced, has to do.
void sync_folder(const fs::path& folder) {
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  const int error = ::fsync(descriptor) == 0 ? 0 : errno;
  ::close(descriptor);
  if (error != 0 && error != EINVAL && error != EROFS)
    fail(folder, std::generic_category().message(error));
}

/// A backup is not in WAL mode until it has been served, which its header's 19th byte shows.
bool has_never_had_a_log(const fs::path& file) {
  std::ifstream bytes(file, std::ios::binary);
  return bytes.seekg(18).get() == 1;
}

/// Throws if the files there are neither a store nor nothing.
bool has_store(const fs::path& file) {
  const fs::path log = file.string() + "-wal";
  // A store is never made empty. SQLite would take it for a new one, and throw its log away.
  if (fs::is_regular_file(file) && fs::file_size(file) == 0) {
    fail(file,
         "the store is empty, so it has been cut short. Restore a backup into an empty directory, "
         "or delete the store's files to start a new hall");
  }
  // SQLite would apply the log to whatever file has that name.
  if (fs::exists(log) &&
      (!fs::exists(file) || (has_never_had_a_log(file) && fs::file_size(log) != 0))) {
    fail(log, fmt::format("it is left from a store that is no longer here, and may hold its latest "
                          "moves. Put that store back as {}; or, to do without it, move this file "
                          "away",
                          file.filename().string()));
  }
  return fs::exists(file);
}

void require_store(const fs::path& file) {
  if (!has_store(file) || !fs::is_regular_file(file)) fail(file, "there is no store here");
}

/// Has `fill` write a new file near `file`, which then appears whole or not at all, under the name
/// that `fill` gives.
void make_whole(const fs::path& file, const std::function<fs::path(PartialFile&)>& fill) {
  fs::path folder = fs::canonical(fs::absolute(file).parent_path());
  {
    PartialFile partial(folder);
    const fs::path name = fill(partial);
    if (const auto error = partial.sync()) fail(name, error.message());
    fs::rename(partial.path(), name);
  }
  // Any of the folders above it may be new too.
  for (; folder.has_relative_path(); folder = folder.parent_path()) sync_folder(folder);
  sync_folder(folder);
}

StoreCopy copy_whole(const fs::path& from, const fs::path& to) {
  for (const fs::path& file : {from, to}) {
    if (file.extension() == PartialFile::extension)
      fail(file, "that is the name of a copy that was never finished, and so of no backup");
  }
  require_store(from);
  StoreCopy copy{to};
  try {
    make_whole(to, [&](PartialFile& partial) {
      // Left to the end, so much would be written at once that a server's syncs waited for it.
      copy.report = copy_sqlite_store(from, partial.path(), [&] { partial.sync(); });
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
  locked_ = ::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (locked_ < 0) fail(path_, std::generic_category().message(errno));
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

std::optional<fs::path> DataDirectory::make_store_if_none() const {
  const fs::path file = store_file(fs::canonical(path_));
  if (has_store(file)) return {};
  make_whole(file, [&](PartialFile& partial) {
    open_sqlite_store(partial.path());
    return fs::path(file);
  });
  return file;
}

std::unique_ptr<Store> DataDirectory::open_store() const {
  const fs::path file = existing_store(path_);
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
  if (has_store(file))
    fail(path_, "there is a store here already; restore into an empty directory");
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
