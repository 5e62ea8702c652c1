#include "server/games/slop/board.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicehall::slop {
namespace {

void check_ends(const Path& path) {
  const bool snake = path.symbol == Symbol::snake;
  const auto refuse = [&](std::string_view rule) {
    throw BadBoard(path, fmt::format("the {} from {} to {} must {}", snake ? "snake" : "ladder",
                                     path.from.number, path.to.number, rule));
  };
  if (std::min(path.from, path.to) < Square{1} || std::max(path.from, path.to) > last_square) {
    refuse("have both ends in 1 to 100");
  }
  if (snake && path.from <= path.to) refuse("have its head above its tail");
  if (!snake && path.from >= path.to) refuse("have its foot below its top");
}

}  // namespace

Board::Board(std::vector<Path> paths) : paths_(std::move(paths)) {
  std::ranges::stable_sort(paths_, {}, &Path::symbol);
  std::uint8_t ordinal = 0;
  for (const Path& path : paths_) {
    check_ends(path);
    if (++ordinal > 2 * max_paths_of_a_kind) throw BadBoard(path, "there are too many paths");
    if (starts_.at(path.from.number) == 0) starts_.at(path.from.number) = ordinal;
    if (reversed_starts_.at(path.to.number) == 0) reversed_starts_.at(path.to.number) = ordinal;
  }
  refuse_loops(false);
  refuse_loops(true);
}

const Board& Board::standard() {
  using enum Symbol;
  static const Board board({{snake, {16}, {8}},
                            {snake, {98}, {79}},
                            {snake, {95}, {75}},
                            {snake, {93}, {73}},
                            {snake, {62}, {19}},
                            {snake, {64}, {41}},
                            {snake, {54}, {34}},
                            {ladder, {4}, {14}},
                            {ladder, {80}, {100}},
                            {ladder, {71}, {91}},
                            {ladder, {26}, {65}},
                            {ladder, {51}, {67}},
                            {ladder, {21}, {42}},
                            {ladder, {9}, {31}}});
  return board;
}

std::optional<Path> Board::path_from(Square square, bool reversed) const {
  if (square >= last_square) return {};
  const std::size_t ordinal = starts(reversed)[square.number];
  if (ordinal == 0) return {};
  const Path& path = paths_[ordinal - 1];
  return reversed ? Path{path.symbol, path.to, path.from} : path;
}

void Board::refuse_loops(bool reversed) const {
  std::vector<int> visited;
  for (const Path& listed : paths_) {
    const Square start = reversed ? listed.to : listed.from;
    visited.assign(1, start.number);
    for (auto path = path_from(start, reversed); path && visited.size() <= paths_.size();
         path = path_from(path->to, reversed)) {
      visited.push_back(path->to.number);
      if (path->to != start) continue;
      throw BadBoard(
          paths_[starts(reversed)[start.number] - 1],
          fmt::format("a token would loop for ever through {}{}", fmt::join(visited, " -> "),
                      reversed ? " while the paths are reversed" : ""));
    }
  }
}

}  // namespace dicehall::slop
