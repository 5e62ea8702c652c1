#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "server/store/sqlite/copy.hpp"
#include "server/store/store.hpp"

namespace dicehall {

struct StoreCopy {
  std::filesystem::path file;
  CopyReport report;
};

/// The folder named by `--data`, held by this process alone. Failures throw StoreError.
class DataDirectory {
 public:
  /// Creates the folder if need be, for this user only.
  explicit DataDirectory(std::filesystem::path path);
  ~DataDirectory();
  DataDirectory(const DataDirectory&) = delete;
  DataDirectory& operator=(const DataDirectory&) = delete;

  /// Gives the whole path of the store that it has made.
  std::optional<std::filesystem::path> make_store_if_none() const;
  std::unique_ptr<Store> open_store() const;
  /// Refuses to replace a store that is already there.
  StoreCopy restore(const std::filesystem::path& backup) const;

 private:
  std::filesystem::path path_;
  int locked_ = -1;
};

/// The store's file. Throws if there is none.
std::filesystem::path existing_store(const std::filesystem::path& directory);

/// Works while a server is using `directory`. The file appears whole or not at all. One that lacks
/// something replaces no file, and is put beside it.
StoreCopy back_up(const std::filesystem::path& directory, const std::filesystem::path& backup);

}  // namespace dicehall
