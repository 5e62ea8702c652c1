#pragma once

#include <set>

#include "client-cli/screen/table_screen.hpp"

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
  void press(Key key);
  void draw(const Pane& screen);

 private:
  struct Choice {
    std::string id;  ///< Keeps the selection in place while the list changes around it.
    std::string heading;
    std::string label;
    std::function<void()> choose;
  };

  std::vector<Choice> choices();
  void show_report(std::string_view type, std::string (*to_text)(const JsonValue&));
  std::size_t selected_among(const std::vector<Choice>& all) const;

  Session& session_;
  const MyTables& my_tables_;
  Navigation navigation_;
  std::vector<JsonValue> tables_;
  bool refreshing_ = false;
  std::string selected_;
  std::int64_t seats_ = 2;
  std::optional<LineEditor> typed_id_;
  std::string message_;
  std::string report_;  ///< Shown in place of the choices until the next key.
};

}  // namespace dicehall::client
