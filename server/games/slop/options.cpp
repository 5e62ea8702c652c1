#include "server/games/slop/options.hpp"

#include <algorithm>

namespace dicehall::slop {
namespace {

std::string_view list_name(Symbol symbol) {
  return symbol == Symbol::snake ? "snakes" : "ladders";
}

Board read_board(const JsonValue& board) {
  board.allow_only({"snakes", "ladders"});
  std::vector<Path> paths;
  std::vector<JsonValue> sources;
  for (const Symbol symbol : {Symbol::snake, Symbol::ladder}) {
    const auto list = board.find(list_name(symbol));
    if (!list) continue;
    for (const JsonValue& path : list->items(Board::max_paths_of_a_kind)) {
      sources.push_back(path);
      const auto ends = path.items();
      if (ends.size() != 2) path.refuse("must be a pair of squares");
      paths.push_back({symbol,
                       {ends[0].integer<int>(1, last_square.number)},
                       {ends[1].integer<int>(1, last_square.number)}});
    }
  }
  try {
    return Board(paths);
  } catch (const BadBoard& bad) {
    const auto at_fault = std::ranges::find(paths, bad.path()) - paths.begin();
    sources.at(at_fault).refuse(std::string("cannot be played: ") + bad.what());
  }
}

}  // namespace

Rules read_options(const GameSetup& setup) {
  const JsonValue finish = setup.option("finish");
  Rules rules{.seats = setup.seats,
              .dice = setup.option("dice").integer<int>(1, max_dice),
              .board = read_board(setup.option("board")),
              .shield = setup.option("shield").boolean(),
              .knockback = setup.option("knockback").boolean(),
              .toggle = setup.option("toggle").boolean(),
              .finish = finish.text() == "exact" ? Finish::exact : Finish::reach};
  if (rules.finish == Finish::exact && rules.dice > 1)
    finish.refuse(R"(can be "exact" only with one die: more could strand every token)");
  return rules;
}

}  // namespace dicehall::slop
