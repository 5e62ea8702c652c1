#include "client-cli/plain/listings.hpp"

#include <iostream>
#include <utility>

#include "client-cli/table/devices.hpp"
#include "client-cli/table/game_text.hpp"
#include "client-cli/table/my_games.hpp"
#include "client-cli/tournament/my_tournaments.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

namespace {

Session::Handlers notices_only() {
  return {.online = [] {},
          .message = [](const JsonValue& /*message*/) {},
          .notice = [](const std::string& text) { std::cerr << text << '\n'; }};
}

void print_my_games(const MyGames& mine) {
  for (const MyGames::Game& game : mine.games()) {
    std::cout << (game.is_invitation ? "You are invited to " : "You have a seat at ") << game.id
              << ".\n";
    if (game.view == nullptr) continue;
    std::cout << "  " << match_text(*game.view) << ": " << standing_text(*game.view) << '\n';
    if (const std::string closing = game.view->closing.text(); !closing.empty())
      std::cout << "  " << closing << '\n';
  }
}

}  // namespace

int run_games(const Account& account, const std::string& game) {
  Loop loop;
  std::optional<Session> session;
  Session::Handlers handlers = notices_only();
  handlers.instead_of_hello = [&] {
    const Catalog& catalog = session->catalog();
    const char* gap = "";
    for (const auto& one : game.empty() ? catalog.games : std::vector{game_named(catalog, game)})
      std::cout << std::exchange(gap, "\n") << game_text(one);
    loop.stop(EXIT_SUCCESS);
  };
  session.emplace(loop, account, handlers);
  return loop.run();
}

int run_report(const Account& account, const Report& report) {
  Loop loop;
  Session session(loop, account, notices_only());
  session.once_online([&] {
    report.fetch(session, [&](const std::string& text) {
      std::cout << text;
      loop.stop(EXIT_SUCCESS);
    });
  });
  return loop.run();
}

int run_sign_in(const Account& account) {
  Loop loop;
  Session session(loop, account, notices_only());
  session.once_online([&] {
    std::cout << adopt_name(session);
    loop.stop(EXIT_SUCCESS);
  });
  return loop.run();
}

int run_list(const Account& account, const std::string& game) {
  Loop loop;
  Session session(loop, account, notices_only());
  bool done = false;
  MyGames mine(session, {.changed = [&] {
                 mine.follow("");
                 if (!mine.is_known() || std::exchange(done, true)) return;
                 print_my_games(mine);
                 fetch_my_tournaments(session, [&](const MyTournaments& tournaments) {
                   for (const auto& [code, label] : tournaments)
                     std::cout << "Your tournament " << label << '\n';
                   loop.stop(EXIT_SUCCESS);
                 });
               }});
  std::function<void(const std::optional<std::string>&)> list_after = [&](const auto& after) {
    const auto fields = [&](JsonWriter& json) {
      if (!game.empty()) json.field("game", printable(game));
      json.optional_field("after", after);
    };
    session.request("list", fields, [&, first_page = !after](const JsonValue& answer) {
      throw_if_error(answer);
      const auto tables = answer["tables"].items();
      if (first_page && tables.empty()) {
        std::cout << "No tables. Open one with: dicehall play "
                  << (game.empty() ? session.catalog().games.front().name : printable(game))
                  << " --listed\n";
      }
      for (const JsonValue& table : tables) std::cout << listing_text(table) << '\n';
      if (const auto next = answer.find("next")) {
        list_after(next->text());
        return;
      }
      mine.online();
    });
  };
  list_after(std::nullopt);
  return loop.run();
}

}  // namespace dicehall::client
