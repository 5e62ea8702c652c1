#pragma once

#include "client-cli/screen/line_editor.hpp"
#include "client-cli/screen/navigation.hpp"
#include "client-cli/screen/table_form.hpp"
#include "client-cli/screen/text_page.hpp"
#include "client-cli/table/my_games.hpp"
#include "client-cli/table/reports.hpp"
#include "client-cli/tournament/my_tournaments.hpp"

namespace dicehall::client {

class LobbyScreen {
 public:
  LobbyScreen(Session& session, MyGames& my_games, Navigation navigation);

  /// Asks for the tables again, unless it is still waiting for them.
  void refresh();
  /// Asks for the user's latest results and their tournaments again.
  void refresh_results();
  void note(std::string message) { message_ = std::move(message); }
  /// The user has gone to a table.
  void put_away();
  void press(Key key);
  /// `waiting` counts the games where it is the user's turn.
  void draw(const Pane& screen, std::size_t waiting);

 private:
  struct Choice {
    std::string id;  ///< Keeps the selection in place while the list changes around it.
    std::string heading;
    std::string label;
    std::function<void()> choose;
    std::string help;
    std::string rules;
    std::function<void()> decline;
    Style style;
  };

  struct Typing {
    std::string prompt;
    std::function<void(const std::string&)> entered;
    LineEditor editor;
  };

  std::vector<Choice> choices();
  void add_my_games(std::vector<Choice>& all);
  void add_rated_choices(std::vector<Choice>& all);
  void add_device_choices(std::vector<Choice>& all);
  void offer_recovery_key();
  std::function<void()> going_to(TableRequest asked);
  std::function<void()> showing(Report report);
  void press_in_form(Key key);
  void draw_choices(const Pane& pane);
  std::size_t selected_among(const std::vector<Choice>& all) const;

  Session& session_;
  MyGames& my_games_;
  Navigation navigation_;
  std::vector<JsonValue> tables_;
  std::vector<JsonValue> results_;
  MyTournaments tournaments_;
  bool refreshing_ = false;
  bool shows_devices_ = false;  ///< In place of all the other choices.
  std::string selected_;
  std::int64_t rated_game_ = 0;  ///< Counts round the rated games.
  std::optional<TableForm> form_;
  std::optional<Typing> typing_;
  std::string message_;
  std::optional<TextPage> page_;
};

}  // namespace dicehall::client
