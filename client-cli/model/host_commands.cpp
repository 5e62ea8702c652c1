#include "client-cli/model/host_commands.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/session/server_catalog.hpp"
#include "client-cli/table/new_table.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// From "GAME [OPTION=VALUE...]". It keeps the bots that were asked for, and not those that took a
/// player's seat.
request::Rematch read_pick(const std::string& typed, const TableView& last,
                           const Catalog& catalog) {
  const auto words = split(typed, " \t");
  const GameDescription& game = game_named(catalog, words.empty() ? "" : ascii_lowercase(words[0]));
  GivenOptions options;
  for (const std::string_view word : std::span(words).subspan(1)) {
    const auto halves = split(word, "=");
    if (halves.size() != 2) throw BadInput(in_quotes(word) + " is not OPTION=VALUE.");
    options[std::string(halves[0])] = {std::string(halves[1]), std::string(word)};
  }
  request::Rematch pick{{last.table}, game.name, {}, options_json(options, game)};
  std::size_t players = 0;
  std::size_t bots = 0;
  for (const Seat seat : last.all_seats()) {
    const auto& occupant = last.seats[seat.index];
    if (occupant && last.leaver_of(seat) == nullptr) ++(occupant->is_house() ? bots : players);
  }
  pick.bots.assign(std::min(bots, game.max_seats - std::min(game.max_seats, players)),
                   game.strategies.front().strategy);
  return pick;
}

/// By name, or by the number or the letter of their seat.
message::Person guest_called(const std::string& typed, const TableView& view) {
  std::vector<std::string> names;
  for (const Seat seat : view.all_seats()) {
    const auto& occupant = view.seats[seat.index];
    if (seat == view.seat || (occupant ? occupant->is_house() : !view.awaited_at(seat))) continue;
    message::Person guest =
        occupant ? message::Person{occupant->player, view.name(seat)} : *view.awaited_at(seat);
    const std::array ways{ascii_lowercase(guest.name), std::to_string(seat.index + 1),
                          std::string(1, static_cast<char>('a' + seat.index))};
    if (std::ranges::count(ways, ascii_lowercase(typed)) != 0) return guest;
    names.push_back(fmt::format("{} ({})", guest.name, seat.index + 1));
  }
  throw BadInput(names.empty() ? "Nobody else is here."
                               : fmt::format("Give one of: {}.", fmt::join(names, ", ")));
}

}  // namespace

void add_host_commands(UserCommands& commands, TableClient& client, User& user) {
  const TableView& view = client.view();
  const auto order = [&client](const auto& request) {
    client.channel().ask<message::Done>(request, unheeded);
  };
  const auto next = [&](const std::string& typed) {
    const request::Rematch pick = read_pick(typed, view, client.catalog());
    const auto go = [&user, pick] {
      user.go_to({request::Rematch::type,
                  [way = TableRequest::Way(pick)](const Catalog& /*catalog*/) { return way; }});
    };
    view.status == Status::playing&& view.is_host()
        ? user.ask({"This calls the present game off. Go on?", go})
        : go();
  };
  const auto remove = [&, order](const std::string& typed) {
    const message::Person guest = guest_called(typed, view);
    user.ask({"Take " + guest.name + " out of this game?",
              [order, unseat = request::Unseat{{view.table}, guest.player}] { order(unseat); }});
  };
  std::vector<std::string> games;
  for (const GameDescription& game : client.catalog().games) games.push_back(game.name);
  const bool hosts = view.is_host();
  const bool may_pause = hosts && view.status == Status::playing && !view.paused;
  commands.push_back({"next GAME",
                      when(hosts, "take everyone on to that game; OPTION=VALUE may follow"),
                      when(hosts || view.is_over(), 'N'), "next game", next,
                      fmt::format("Next game ({}): ", fmt::join(games, ", "))});
  commands.push_back(
      {"pause, resume", when(hosts && !view.is_over(), "stop the game and its clock, or go on"),
       when(may_pause, 'P'), "pause", [&view, order] { order(request::Pause{{view.table}}); }});
  commands.push_back({"resume", "", when(view.paused, 'P'), "resume",
                      [&view, order] { order(request::Resume{{view.table}}); }});
  commands.push_back(
      {"remove NAME",
       when(hosts && !view.is_over(), "give a player's seat to the house, or free it"),
       when(hosts && !view.is_over(), 'R'), "take a player out", remove, "Take out: "});
}

}  // namespace dicehall::client
