#include "client-cli/model/lobby_model.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/devices.hpp"
#include "client-cli/table/game_text.hpp"
#include "client-cli/table/new_table.hpp"
#include "client-cli/table/reports.hpp"

namespace dicehall::client {
namespace {

std::string game_label(const MyGames::Game& game) {
  if (game.view == nullptr)
    return (game.is_invitation ? "Accept the invitation to " : "Go back to my game ") +
           game.id.to_string();
  return fmt::format("{}  {:<10}  {}", game.view->id, standing_text(*game.view),
                     match_text(*game.view));
}

std::string result_label(const message::PastGame& game, const Catalog& catalog) {
  const GameDescription* described = catalog.find(game.game);
  std::string label =
      fmt::format("{}  {:<10}  {}{}{}", game.table.to_string(), to_string(game.result),
                  described != nullptr ? described->title : game.game,
                  game.against.empty() ? "" : " against ", fmt::join(game.against, ", "));
  if (game.rating) label += fmt::format(", then rated {}", *game.rating);
  if (game.rating && game.rating_before)
    label += fmt::format(" ({:+})", std::int64_t{*game.rating} - *game.rating_before);
  return label;
}

}  // namespace

LobbyModel::LobbyModel(Session& session, User& user, MyGames& my_games)
    : session_(session),
      user_(user),
      my_games_(my_games),
      my_tournaments_(session, [&user] { user.changed(); }),
      channel_(session, {}, {.changed = [&user] { user.changed(); }}) {
  channel_.on_online([this] { refresh_results(); });
  channel_.on<message::Ratings>([this](const auto& /*ratings*/) { refresh_results(); });
}

template <class Answer>
UserCommand::Run LobbyModel::showing(const Typed auto& request,
                                     std::function<std::string(const Answer&)> to_text,
                                     Patience patience) {
  return [=, this] {
    channel_.ask<Answer>(
        request, [=, this](const Answer& answer) { user_.show(to_text(answer)); },
        user_.channel_handlers().refused, patience);
  };
}

void LobbyModel::refresh_tables() {
  if (channel_.awaits(tables_request_)) return;
  tables_request_ =
      channel_.ask<message::Tables>(request::List{}, [this](const auto& page) { tables_ = page; });
}

void LobbyModel::refresh_results() {
  my_tournaments_.refresh();
  const auto take = [this](const message::History& history) {
    constexpr std::ptrdiff_t shown = 3;
    const auto& games = history.games;
    results_.assign(games.begin(), games.begin() + std::min(shown, std::ssize(games)));
  };
  channel_.ask<message::History>(history_request(""), take, unheeded);
}

std::vector<LobbyModel::Entry> LobbyModel::entries(const std::function<void(Form)>& fill_in) {
  if (shows_devices_) return device_entries();
  std::vector<Entry> all;
  add_my_games(all);
  add_results(all);
  for (const GameDescription& game : session_.catalog().games) {
    const NewTable table{.game = game.name, .against_house = true};
    all.push_back({"house " + game.name, "New game", "Play the house at " + game.title,
                   [this, table] { user_.go_to(table.request()); }, game.summary});
    all.back().rules = full_rules_text(game);
  }
  all.push_back({"form", "New game", "Set up a table, for friends or bots...",
                 [=] { fill_in(Form::table); }});
  all.push_back(
      {"tournament", "New game", "Hold a tournament...", [=] { fill_in(Form::tournament); }});
  add_rated_games(all);
  all.push_back({"history", "You", "My past games",
                 showing<message::History>(history_request(""), history_text)});
  all.push_back({"devices", "You", "My name and devices...", [this] { shows_devices_ = true; }});
  add_open_tables(all);
  return all;
}

void LobbyModel::add_my_games(std::vector<Entry>& all) {
  for (const MyGames::Game& game : my_games_.games()) {
    Entry& entry =
        all.emplace_back(Entry{"my " + game.id.to_string(), "Your games", game_label(game),
                               going_to(TableRequest::join(game.id.to_string()))});
    entry.waits_for_me = game.waits_for_me();
    if (game.view != nullptr) {
      entry.rules = full_rules_text(game.view->description, game.view->options);
      entry.help = game.view->closing.text();
    }
    if (!game.is_invitation) continue;
    const bool forfeits = game.view != nullptr && game.view->fixture;
    const bool goes_on = game.view != nullptr && game.view->host && !game.view->is_offer();
    entry.help =
        forfeits ? "Enter accepts. d declines, which forfeits the game, as does not coming in time."
        : goes_on ? "Enter accepts. d declines. " + entry.help
                  : "Enter accepts. d declines, which calls the game off. " + entry.help;
    const auto decline = [this, forfeits, id = game.id] {
      const auto go = [this, id] { my_games_.decline(id); };
      forfeits ? user_.ask({"Declining forfeits this tournament game. Decline?", go}) : go();
    };
    entry.commands = {{.key = 'd', .run = decline}};
  }
  for (const auto& [code, label] : my_tournaments_.labels()) {
    all.push_back({"tournament " + code.to_string(), "Your games", label,
                   going_to(TableRequest::tournament(code.to_string())),
                   "Enter opens this tournament, which takes you to your games."});
  }
}

void LobbyModel::add_results(std::vector<Entry>& all) {
  for (const message::PastGame& game : results_) {
    all.push_back({"result " + game.table.to_string(), "Your games",
                   result_label(game, session_.catalog()),
                   going_to(TableRequest::revisit(game.table)), "Enter shows how it ended."});
    all.back().is_past = true;
  }
  for (const message::PastTournament& held : my_tournaments_.held()) {
    const std::string code = held.table.to_string();
    all.push_back({"tournament " + code, "Your games", code + "  organised   " + held.name,
                   going_to(TableRequest::tournament(code)), "Enter shows its results."});
    all.back().is_past = true;
  }
}

void LobbyModel::add_rated_games(std::vector<Entry>& all) {
  std::vector<const GameDescription*> rated;
  for (const GameDescription& game : session_.catalog().games) {
    if (game.rated) rated.push_back(&game);
  }
  if (rated.empty()) return;
  const auto count = std::ssize(rated);
  const GameDescription& game = *rated[(rated_game_ % count + count) % count];
  const std::string heading = count == 1 ? "Rated " + game.title : "Rated < " + game.title + " >";
  const std::string help = when(count > 1, "Left and right change the game.");
  all.push_back({"people", heading, "Find me a person to play",
                 going_to(TableRequest::queue(game.name, false, "")), help});
  all.push_back({"anyone", heading, "Find me a person or a bot, or else the house",
                 going_to(TableRequest::queue(game.name, true, strongest_strategy(game))), help});
  all.push_back({"leaders", heading, "Leaderboard",
                 showing<message::Leaderboard>(request::Leaderboard{game.name}, leaderboard_text),
                 help});
}

void LobbyModel::add_open_tables(std::vector<Entry>& all) {
  const auto join = [this](const std::string& id_or_link) {
    user_.go_to(TableRequest::join(id_or_link.substr(id_or_link.rfind('/') + 1)));
  };
  all.push_back({"by id", "Open tables", "Join a table by its id, or a tournament by its code...",
                 join, "", "Table id: "});
  const auto mine = my_games_.games();
  for (const message::Listing& table : tables_.tables) {
    const std::string id = table.table.to_string();
    const bool can_sit =
        std::ranges::count(mine, table.table, &MyGames::Game::id) != 0 ||
        (table.reserved.empty() && std::ranges::any_of(table.seats, std::logical_not()));
    all.push_back({id, "Open tables", (can_sit ? "Join  " : "Watch ") + listing_text(table),
                   going_to(can_sit ? TableRequest::join(id) : TableRequest::watch(id))});
    all.back().commands = {{.key = 'w', .run = going_to(TableRequest::watch(id))}};
  }
}

std::vector<LobbyModel::Entry> LobbyModel::device_entries() {
  constexpr auto at_once = Patience::gives_up;
  const std::string heading = "My name and devices";
  const auto link = showing<message::LinkCode>(
      request::Link{}, [this](const auto& code) { return link_text(code, session_); }, at_once);
  const auto rename = [this](const std::string& name) {
    showing<JsonValue>(
        request::Rename{name}, [this](auto&) { return adopt_name(session_); }, at_once)();
  };
  const auto sign_out = [this] {
    user_.ask({"Your recovery key will stop working too. Sign them out?",
               showing<JsonValue>(
                   request::SignOutOthers{}, [](auto&) { return signed_out_text; }, at_once)});
  };
  std::vector<Entry> commands{
      {"link", heading, "Link another device", link,
       "Gives a short code. The device that it is typed into plays as you."},
      {"key", heading, "Make a recovery key", [this] { offer_recovery_key(); },
       "A long code to save, in case this device is lost."},
      {"rename", heading, "Change my name...", rename, "Your games and ratings stay yours.",
       "New name: "},
      {"sign out", heading, "Sign my other devices out", sign_out},
      {"back", heading, "Back to the lobby", [this] { leave_devices(); }},
  };
  // The first three are a guest's.
  if (!session_.account().jwt.empty()) commands.erase(commands.begin(), commands.begin() + 3);
  return commands;
}

void LobbyModel::offer_recovery_key() {
  const std::string key = new_recovery_key();
  const std::string text = recovery_key_text(key, session_) + "\n";
  const auto take = [this, key, text] {
    user_.show(text + "Waiting for the server to take the key...\n");
    channel_.ask<message::RecoveryKey>(
        request::RecoveryKey{key},
        [this, text](const auto& /*answer*/) { user_.show(text + key_taken_text); },
        [this](const message::Error& error) {
          user_.show("The key is not good. " + Remark::of_refusal(error).text + "\n");
        },
        Patience::gives_up);
  };
  user_.show(text + "This key is not good until you answer y.\n");
  user_.ask({"Have you saved it? Any earlier key will stop working.", take});
}

UserCommand::Run LobbyModel::going_to(TableRequest asked) {
  return [this, asked = std::move(asked)] { user_.go_to(asked); };
}

}  // namespace dicehall::client
