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

Finish read_finish(const JsonValue& finish, int dice) {
  if (finish.text() == "reach") return Finish::reach;
  if (finish.text() != "exact") finish.refuse(R"(must be "reach" or "exact")");
  if (dice > 1) finish.refuse(R"(can be "exact" only with one die: more could strand every token)");
  return Finish::exact;
}

}  // namespace

Rules read_options(const JsonValue& options, std::size_t seats) {
  options.allow_only({"dice", "board", "shield", "knockback", "toggle", "finish"});
  Rules rules{.seats = seats};
  if (const auto dice = options.find("dice")) rules.dice = dice->integer<int>(1, max_dice);
  if (const auto board = options.find("board")) rules.board = read_board(*board);
  if (const auto shield = options.find("shield")) rules.shield = shield->boolean();
  if (const auto knockback = options.find("knockback")) rules.knockback = knockback->boolean();
  if (const auto toggle = options.find("toggle")) rules.toggle = toggle->boolean();
  if (const auto finish = options.find("finish")) rules.finish = read_finish(*finish, rules.dice);
  return rules;
}

void write_options(JsonWriter& json, const Rules& rules) {
  json.begin_object().field("dice", rules.dice).key("board").begin_object();
  for (const Symbol symbol : {Symbol::snake, Symbol::ladder}) {
    json.key(list_name(symbol)).begin_array();
    for (const Path& path : rules.board.paths()) {
      if (path.symbol != symbol) continue;
      json.begin_array().value(path.from.number).value(path.to.number).end_array();
    }
    json.end_array();
  }
  json.end_object().field("shield", rules.shield).field("knockback", rules.knockback);
  json.field("toggle", rules.toggle);
  json.field("finish", rules.finish == Finish::exact ? "exact" : "reach").end_object();
}

}  // namespace dicehall::slop
