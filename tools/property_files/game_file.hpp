#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "protocol/requests.hpp"
#include "tools/property_files/properties.hpp"

namespace dicehall {

/// The SLOP game that a property file describes. docs/property-files.md lists the keys.
struct GameFile {
  /// A snake's head and tail, or a ladder's foot and top.
  struct Path {
    int from = 0;
    int to = 0;
    std::string place;  ///< Its file, line and key.

    void write(JsonWriter& json) const { json.begin_array().value(from).value(to).end_array(); }
  };

  std::vector<Path> snakes;
  std::vector<Path> ladders;
  std::vector<bool> is_auto;  ///< One per player, as written, whatever `autorun` says.
  bool autorun = false;
  int dice = 1;
  /// Has a script for every player or for none.
  Practice practice;
  std::string warnings;  ///< Lines for standard error.

  /// As the value of SLOP's option `board`.
  std::string board() const;

  /// Both throw BadInput.
  static GameFile read(const Properties& properties);
  static GameFile load(const std::filesystem::path& file);
};

Properties load_properties(const std::filesystem::path& file);

}  // namespace dicehall
