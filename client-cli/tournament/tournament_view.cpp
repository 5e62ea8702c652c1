#include "client-cli/tournament/tournament_view.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/appearance.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::string text_or_empty(const JsonValue& object, std::string_view key) {
  const auto value = object.find(key);
  return value ? printable(value->text()) : "";
}

std::vector<TournamentView::Game> read_games(const JsonValue& list) {
  std::vector<TournamentView::Game> games;
  for (const JsonValue& json : list.items()) {
    TournamentView::Game& game =
        games.emplace_back(TournamentView::Game{.number = json["game"].integer(),
                                                .round = json["round"].integer(),
                                                .status = text_or_empty(json, "status"),
                                                .table = text_or_empty(json, "table"),
                                                .reason = text_or_empty(json, "reason")});
    for (const std::size_t seat : {0, 1}) {
      game.players.at(seat) = json["players"].texts_or_nulls(2).at(seat).value_or("");
      if (const auto points = json.find("points"))
        game.points.at(seat) = points->items().at(seat).real();
      if (const auto timeouts = json.find("timeouts"))
        game.timeouts.at(seat) = timeouts->integers().at(seat);
    }
  }
  return games;
}

void tell_namesakes_apart(std::vector<TournamentView::Entrant>& entrants) {
  constexpr std::size_t enough_of_an_id = 5;
  std::map<decltype(look_of("")), int> looks;
  for (const auto& entrant : entrants) ++looks[look_of(entrant.name)];
  for (auto& entrant : entrants) {
    // A name with a # could pass for another's with its tag.
    if (const std::string look = look_of(entrant.name);
        looks[look] > 1 || look.find('#') != std::string::npos)
      entrant.name += " #" + printable(entrant.player.substr(0, enough_of_an_id));
  }
}

}  // namespace

TournamentView::TournamentView(const JsonValue& message, std::string viewer)
    : report(message),
      player(std::move(viewer)),
      code(printable(report["table"].text())),
      name(printable(report["name"].text())),
      status(report["status"].text()),
      playing(read_games(report["playing"])),
      games(read_games(report["games"])) {
  for (const JsonValue& row : report["standings"].items())
    standings.push_back(
        {row, row["player"].text(), text_or_empty(row, "name"), text_or_empty(row, "status")});
  tell_namesakes_apart(standings);
}

const TournamentView::Entrant* TournamentView::entrant(const std::string& id) const {
  const auto found = std::ranges::find(standings, id, &Entrant::player);
  return found == standings.end() ? nullptr : &*found;
}

const TournamentView::Game* TournamentView::game_under_way() const {
  const auto found = std::ranges::find(games, "playing", &Game::status);
  return found == games.end() ? nullptr : &*found;
}

std::string TournamentView::name_of(const std::string& id) const {
  const Entrant* known = entrant(id);
  return known != nullptr ? known->name : printable(id);
}

const TournamentView::Entrant& TournamentView::entrant_called(const std::string& typed) const {
  std::vector<std::string> names;
  const Entrant* meant = nullptr;
  for (const Entrant& one : standings) {
    if (one.player == typed || one.name == typed) return one;
    if (ascii_lowercase(one.row["name"].text()) != ascii_lowercase(typed)) continue;
    names.push_back(one.name);
    meant = &one;
  }
  if (meant == nullptr) throw BadInput(fmt::format("No entrant is called {}.", in_quotes(typed)));
  if (names.size() > 1) throw BadInput(fmt::format("Which one: {}?", fmt::join(names, " or ")));
  return *meant;
}

}  // namespace dicehall::client
