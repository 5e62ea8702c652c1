#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace dicehall::client {

/// Makes those on the path that are missing, and puts them on the disk.
std::error_code make_directories(const std::filesystem::path& directory);

/// A file that gets its name only once it is whole and on the disk. Throws std::system_error.
class PartialFile {
 public:
  /// It has the `mode`, less the umask, from its first moment.
  explicit PartialFile(std::filesystem::path file, unsigned mode = 0666);
  ~PartialFile();
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;

  void add(std::string_view text);
  void finish();

 private:
  void require(bool done) const;

  std::filesystem::path file_;
  std::filesystem::path partial_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
};

}  // namespace dicehall::client
