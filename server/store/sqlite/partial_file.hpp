#pragma once

#include <filesystem>

namespace dicehall {

/// An empty file, for this user only, to be filled and then renamed. It has a hidden folder to
/// itself and SQLite's side files, which is deleted when this ends or a signal ends the process.
/// What a SIGKILL leaves is deleted by the next one in the same place. There is one at a time.
class PartialFile {
 public:
  static constexpr const char* extension = ".partial";

  /// Throws std::system_error.
  explicit PartialFile(const std::filesystem::path& parent);
  ~PartialFile();
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;

  const std::filesystem::path& path() const { return path_; }
  /// The cause, if what has been written so far cannot be made durable.
  std::error_code sync();

 private:
  std::filesystem::path path_;
  int folder_ = -1;  ///< Locked, to show that it is in use.
  int file_ = -1;
  std::error_code failure_;
};

}  // namespace dicehall
