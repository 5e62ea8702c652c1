#include "client-cli/plain/listings.hpp"

#include <iostream>
#include <utility>

#include "client-cli/records/asking.hpp"
#include "client-cli/table/game_text.hpp"
#include "client-cli/table/my_games.hpp"
#include "client-cli/table/reports.hpp"
#include "client-cli/tournament/my_tournaments.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

void print_open_tables(Asking& asking, const std::string& game) {
  request::List list{unless_empty(printable(game))};
  do {
    const auto page = asking.ask<message::Tables>(list);
    if (!list.after && page.tables.empty()) {
      std::cout << "No tables. Open one with: dicehall play "
                << list.game.value_or(asking.session().catalog().games.front().name)
                << " --listed\n";
    }
    for (const message::Listing& table : page.tables) std::cout << listing_text(table) << '\n';
    list.after = page.next ? std::optional(ListCursor{*page.next}) : std::nullopt;
  } while (list.after);
}

void print_my_games(Asking& asking) {
  MyGames mine(asking.session(), {.changed = [&] { asking.wake(); }});
  mine.refresh();
  asking.wait_until([&] {
    mine.follow({});
    return mine.is_known();
  });
  for (const MyGames::Game& game : mine.games()) {
    std::cout << (game.is_invitation ? "You are invited to " : "You have a seat at ")
              << game.id.to_string() << ".\n";
    if (game.view == nullptr) continue;
    std::cout << "  " << match_text(*game.view) << ": " << standing_text(*game.view) << '\n';
    if (const std::string closing = game.view->closing.text(); !closing.empty())
      std::cout << "  " << closing << '\n';
  }
}

void print_my_tournaments(Asking& asking) {
  MyTournaments mine(asking.session(), [&] { asking.wake(); });
  mine.refresh();
  asking.wait_until([&] { return mine.is_known(); });
  for (const auto& [code, label] : mine.labels()) std::cout << "Your tournament " << label << '\n';
  for (const message::PastTournament& held : mine.held())
    std::cout << "You organised " << held.table.to_string() << "  " << held.name << '\n';
}

}  // namespace

int run_list(const Account& account, const std::string& game) {
  Asking asking(account);
  print_open_tables(asking, game);
  print_my_games(asking);
  print_my_tournaments(asking);
  return EXIT_SUCCESS;
}

int run_games(const Account& account, const std::string& game) {
  Loop loop;
  const Session session(loop, account, {.instead_of_hello = [&] { loop.stop(EXIT_SUCCESS); }});
  loop.run();
  const Catalog& catalog = session.catalog();
  const char* gap = "";
  for (const auto& one : game.empty() ? catalog.games : std::vector{game_named(catalog, game)})
    std::cout << std::exchange(gap, "\n") << game_text(one);
  return EXIT_SUCCESS;
}

}  // namespace dicehall::client
