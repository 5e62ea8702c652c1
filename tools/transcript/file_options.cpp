#include "tools/transcript/file_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "server/games/slop/board.hpp"

namespace dicehall {
namespace {

void check_board(const GameFile& file) {
  std::vector<slop::Path> paths;
  std::vector<std::string> places;
  for (const auto symbol : {slop::Symbol::snake, slop::Symbol::ladder}) {
    for (const auto& path : symbol == slop::Symbol::snake ? file.snakes : file.ladders) {
      paths.push_back({symbol, {path.from}, {path.to}});
      places.push_back(path.place);
    }
  }
  try {
    const slop::Board board(paths);
  } catch (const slop::BadBoard& bad) {
    const auto at_fault = std::ranges::find(paths, bad.path()) - paths.begin();
    throw BadInput(fmt::format("{}: {}", places.at(at_fault), bad.what()));
  }
}

}  // namespace

std::string options_of(const GameFile& file, const JsonValue& overrides) {
  check_board(file);
  JsonWriter json;
  json.begin_object();
  for (const auto& [name, value] : overrides.members()) {
    if (!value.is_null()) json.field(name, value);
  }
  if (!overrides.find("dice")) json.field("dice", file.dice);
  if (!overrides.find("board")) json.key("board").raw(file.board());
  return json.end_object().take();
}

}  // namespace dicehall
