#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dicehall {

/// A Java `.properties` file. Every complaint is a BadInput that names the file, line and key.
class Properties {
 public:
  /// `bytes` follow the syntax of `java.util.Properties.load`.
  Properties(std::string file_name, std::string_view bytes);

  std::optional<std::string> text(const std::string& key) const;
  /// For these two, an empty value counts as none.
  std::optional<bool> boolean(const std::string& key) const;
  std::optional<std::int64_t> integer(const std::string& key, std::int64_t min,
                                      std::int64_t max) const;
  /// A list with commas between its items.
  std::vector<int> integers(const std::string& key, int min, int max) const;

  /// In the order of their lines.
  std::vector<std::string> keys() const;
  /// The line of a value that a later one for the same key has replaced.
  std::optional<std::size_t> replaced_line(const std::string& key) const {
    return entries_.at(key).replaced_line;
  }

  /// Where a key stands: "game.properties:12: snakes.3".
  std::string place_of(const std::string& key) const;
  [[noreturn]] void refuse(const std::string& key, std::string_view cause) const;

 private:
  struct Entry {
    std::string value;
    std::size_t line = 0;
    std::optional<std::size_t> replaced_line;
  };

  void add_entry(std::string_view entry, std::size_t line);
  std::string unescape(std::string_view escaped, std::size_t line) const;
  std::int64_t to_integer(const std::string& key, std::string_view digits, std::int64_t min,
                          std::int64_t max) const;
  [[noreturn]] void refuse_line(std::size_t line, std::string_view cause) const;

  std::string file_name_;
  std::map<std::string, Entry> entries_;
};

}  // namespace dicehall
