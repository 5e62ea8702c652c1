#pragma once

#include <span>

#include "common/files/numbered_lines.hpp"
#include "tools/dice_test/cells.hpp"

namespace dicehall {

/// Where a file has its rolls. docs/dice-test.md gives the rules.
struct RollLayout {
  /// Judges by the file's first lines. `wanted` has the columns that the user chose, by heading or
  /// number. Throws BadInput if there is no such column, or if none is chosen and none stands out.
  static RollLayout find(const std::string& file_name, std::span<const NumberedLine> sample,
                         const std::vector<std::string>& wanted);

  /// Such as `column 2 ("value")`.
  std::string describe(std::span<const std::size_t> some_columns,
                       std::string_view noun = "column") const;
  /// Throws BadInput unless each of `wanted` names another of those `offered`.
  std::vector<std::size_t> columns_called(const std::string& file_name,
                                          const std::vector<std::string>& wanted,
                                          std::span<const std::size_t> offered) const;

  std::size_t title_lines = 0;  ///< How many of the sample's lines stand above the rolls.
  Cells headings;               ///< One for each column, or none.
  std::optional<char> delimiter;
  std::vector<std::size_t> columns;  ///< From 0. With none, every cell is a roll.
};

}  // namespace dicehall
