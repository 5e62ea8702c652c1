#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

namespace dicehall::slop {

/// 1 to 100 on the board; 0 before it.
struct Square {
  int number = 0;

  Square previous() const { return {number - 1}; }
  auto operator<=>(const Square&) const = default;
};

inline constexpr Square last_square{100};

enum class Symbol : std::uint8_t { snake, ladder };

/// A snake or a ladder, in the direction in which it is followed.
struct Path {
  Symbol symbol = Symbol::snake;
  Square from;
  Square to;

  bool goes_down() const { return to < from; }
  bool operator==(const Path&) const = default;
};

class BadBoard : public std::runtime_error {
 public:
  BadBoard(const Path& path, const std::string& cause) : std::runtime_error(cause), path_(path) {}

  /// A path at fault, as it was listed.
  const Path& path() const { return path_; }

 private:
  Path path_;
};

class Board {
 public:
  static constexpr std::size_t max_paths_of_a_kind = 100;

  /// Snakes run from head to tail, ladders from foot to top. Throws BadBoard.
  explicit Board(std::vector<Path> paths);
  static const Board& standard();

  /// Snakes first, then ladders, each in the order given.
  const std::vector<Path>& paths() const { return paths_; }
  std::optional<Path> path_from(Square square, bool reversed) const;

 private:
  /// For each square, one more than the index of the path that starts there, or 0.
  using Starts = std::array<std::uint8_t, last_square.number + 1>;

  void refuse_loops(bool reversed) const;
  const Starts& starts(bool reversed) const { return reversed ? reversed_starts_ : starts_; }

  std::vector<Path> paths_;
  Starts starts_{};
  Starts reversed_starts_{};
};

}  // namespace dicehall::slop
