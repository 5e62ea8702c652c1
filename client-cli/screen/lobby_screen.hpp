#pragma once

#include <set>

#include "client-cli/screen/table_form.hpp"
#include "client-cli/screen/table_screen.hpp"
#include "client-cli/table/reports.hpp"

namespace dicehall::client {

/// The user's unfinished tables.
struct MyTables {
  std::set<std::string> seated;
  std::set<std::string> invited;
};

class LobbyScreen {
 public:
  LobbyScreen(Session& session, const MyTables& my_tables, Navigation navigation);

  /// Asks for the tables again, unless it is still waiting for them.
  void refresh();
  void note(std::string message) { message_ = std::move(message); }
  /// The user has gone to a table.
  void put_away();
  void press(Key key);
  void draw(const Pane& screen);

 private:
  struct Choice {
    std::string id;  ///< Keeps the selection in place while the list changes around it.
    std::string heading;
    std::string label;
    std::function<void()> choose;
    std::string help;
  };

  std::vector<Choice> choices();
  void add_rated_choices(std::vector<Choice>& all);
  std::function<void()> going_to(TableRequest asked);
  std::function<void()> showing(Report report);
  void press_in_form(Key key);
  void draw_choices(const Pane& pane);
  std::size_t selected_among(const std::vector<Choice>& all) const;

  Session& session_;
  const MyTables& my_tables_;
  Navigation navigation_;
  std::vector<JsonValue> tables_;
  bool refreshing_ = false;
  std::string selected_;
  std::int64_t rated_game_ = 0;  ///< Counts round the rated games.
  std::optional<TableForm> form_;
  std::optional<LineEditor> typed_id_;
  std::string message_;
  std::string report_;  ///< Shown in place of the choices until the next key.
};

}  // namespace dicehall::client
