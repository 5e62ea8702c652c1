// What the lobby offers. lobby_screen.cpp draws it and takes the keys.
#include <algorithm>
#include <utility>

#include "client-cli/screen/game_labels.hpp"
#include "client-cli/screen/lobby_screen.hpp"
#include "client-cli/table/devices.hpp"
#include "client-cli/table/game_text.hpp"

namespace dicehall::client {

std::vector<LobbyScreen::Choice> LobbyScreen::choices() {
  std::vector<Choice> all;
  if (shows_devices_) {
    add_device_choices(all);
    return all;
  }
  add_my_games(all);
  for (const GameDescription& game : session_.catalog().games) {
    const NewTable table{.game = game.name, .against_house = true};
    all.push_back({"house " + game.name, "New game", "Play the house at " + game.title,
                   [this, table] { navigation_.go_to(table.request()); },
                   game.json["summary"].text(), full_rules_text(game)});
  }
  all.push_back({"form", "New game", "Set up a table, for friends or bots...",
                 [this] { form_.emplace(session_.catalog(), TableForm::Purpose::table); }});
  all.push_back({"tournament", "New game", "Hold a tournament...",
                 [this] { form_.emplace(session_.catalog(), TableForm::Purpose::tournament); }});
  add_rated_choices(all);
  all.push_back({"history", "You", "My past games", showing(Report::history(""))});
  all.push_back({"devices", all.back().heading, "My name and devices...", [this] {
                   shows_devices_ = true;
                   selected_.clear();
                 }});
  const auto join = [this](const std::string& id_or_link) {
    navigation_.go_to(TableRequest::join(id_or_link.substr(id_or_link.rfind('/') + 1)));
  };
  all.push_back({"by id", "Open tables", "Join a table by its id, or a tournament by its code...",
                 [this, join] {
                   typing_ = {"Table id: ", join};
                 }});
  const auto mine = my_games_.games();
  for (const JsonValue& table : tables_) {
    const std::string& id = table["table"].text();
    const auto seats = table["seats"].items();
    const bool can_sit =
        std::ranges::count(mine, id, &MyGames::Game::id) != 0 ||
        (!table.find("reserved") && std::ranges::any_of(seats, &JsonValue::is_null));
    all.push_back({id, "Open tables", (can_sit ? "Join  " : "Watch ") + listing_text(table),
                   going_to(can_sit ? TableRequest::join(id) : TableRequest::watch(id))});
  }
  return all;
}

void LobbyScreen::add_my_games(std::vector<Choice>& all) {
  for (const MyGames::Game& game : my_games_.games()) {
    Choice& choice = all.emplace_back(Choice{"my " + game.id, "Your games", game_label(game),
                                             going_to(TableRequest::join(game.id))});
    if (game.view != nullptr) {
      choice.rules = full_rules_text(game.view->game, game.view->joined["options"]);
      choice.help = game.view->closing.text();
    }
    if (game.waits_for_me()) choice.style = {.colour = Colour::green, .bold = true};
    if (!game.is_invitation) continue;
    choice.help = "Enter accepts. d declines, which calls the game off. " + choice.help;
    choice.decline = [this, id = game.id] { my_games_.decline(id); };
    if (game.view == nullptr || !game.view->fixture) continue;
    choice.help = "Enter accepts. d declines, which forfeits the game, as does not coming in time.";
    choice.decline = [this, decline = choice.decline] {
      navigation_.ask("Declining forfeits this tournament game. Decline?", decline);
    };
  }
  for (const auto& [code, label] : tournaments_) {
    all.push_back({"tournament " + code, "Your games", label,
                   going_to(TableRequest::tournament(code)),
                   "Enter opens this tournament, which takes you to your games."});
  }
  for (const JsonValue& game : results_) {
    const std::string& id = game["table"].text();
    all.push_back({"result " + id, "Your games", result_label(game, session_.catalog()),
                   going_to(TableRequest::revisit(id)), "Enter shows how it ended."});
  }
}

void LobbyScreen::add_device_choices(std::vector<Choice>& all) {
  const std::string heading = "My name and devices";
  const auto asking = [this](const std::string& question, const Report& report) {
    return [this, question, report] { navigation_.ask(question, showing(report)); };
  };
  const auto rename = [this](const std::string& name) { showing(rename_to(name))(); };
  all.push_back({"link", heading, "Link another device", showing(link_device()),
                 "Gives a short code. The device that it is typed into plays as you."});
  all.push_back({"key", heading, "Make a recovery key", [this] { offer_recovery_key(); },
                 "A long code to save, in case this device is lost."});
  all.push_back({"rename", heading, "Change my name...",
                 [this, rename] {
                   typing_ = {"New name: ", rename};
                 },
                 "Your games and ratings stay yours."});
  all.push_back(
      {"sign out", heading, "Sign my other devices out",
       asking("Your recovery key will stop working too. Sign them out?", sign_out_others())});
  all.push_back({"back", heading, "Back to the lobby", [this] { shows_devices_ = false; }});
}

void LobbyScreen::offer_recovery_key() {
  const std::string key = new_recovery_key();
  const std::string text = recovery_key_text(key, session_) + "\n";
  page_.emplace(text + "This key is not good until you answer y.\n");
  navigation_.ask("Have you saved it? Any earlier key will stop working.", [this, key, text] {
    page_.emplace(text + "Waiting for the server to take the key...\n");
    take_recovery_key(key).fetch(
        session_, [this, text](const std::string& told) { page_.emplace(text + told); },
        [this](const JsonValue& error) {
          page_.emplace("The key is not good. Refused: " + error_text(error) + ".\n");
        });
  });
}

void LobbyScreen::add_rated_choices(std::vector<Choice>& all) {
  std::vector<const GameDescription*> rated;
  for (const GameDescription& game : session_.catalog().games) {
    if (game.rated) rated.push_back(&game);
  }
  if (rated.empty()) return;
  const auto count = std::ssize(rated);
  const GameDescription& game = *rated[(rated_game_ % count + count) % count];
  const std::string heading = count == 1 ? "Rated " + game.title : "Rated < " + game.title + " >";
  const std::string help = count == 1 ? "" : "Left and right change the game.";
  all.push_back({"people", heading, "Find me a person to play",
                 going_to(TableRequest::queue(game.name, false, "")), help});
  all.push_back({"anyone", heading, "Find me a person or a bot, or else the house",
                 going_to(TableRequest::queue(game.name, true, strongest_strategy(game))), help});
  all.push_back({"leaders", heading, "Leaderboard", showing(Report::leaderboard(game.name)), help});
}

std::function<void()> LobbyScreen::going_to(TableRequest asked) {
  return [this, asked = std::move(asked)] { navigation_.go_to(asked); };
}

std::function<void()> LobbyScreen::showing(Report report) {
  return [this, report = std::move(report)] {
    report.fetch(
        session_,
        [this](const std::string& text) {
          page_.emplace(text);
          navigation_.redraw();
        },
        [this](const JsonValue& error) { note("Refused: " + error_text(error) + "."); });
  };
}

}  // namespace dicehall::client
