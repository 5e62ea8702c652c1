#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace dicehall::client {

/// Whether the file has the table's whole log, to the end of its game.
bool holds_finished_log(const std::filesystem::path& file, std::string_view table);

/// A file that gets its name only once it is whole and on the disk. Throws std::system_error.
class PartialFile {
 public:
  explicit PartialFile(std::filesystem::path file);
  ~PartialFile();
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;

  void add_line(std::string_view text);
  void finish();

 private:
  void require(bool done) const;

  std::filesystem::path file_;
  std::filesystem::path partial_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
};

}  // namespace dicehall::client
