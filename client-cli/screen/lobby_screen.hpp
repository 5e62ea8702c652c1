#pragma once

#include <set>

#include "client-cli/screen/table_screen.hpp"

namespace dicehall::client {

class LobbyScreen {
 public:
  /// `my_tables` are the unfinished ones where the user sits.
  LobbyScreen(Session& session, const std::set<std::string>& my_tables, Navigation navigation);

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
  std::size_t selected_among(const std::vector<Choice>& all) const;

  Session& session_;
  const std::set<std::string>& my_tables_;
  Navigation navigation_;
  std::vector<JsonValue> tables_;
  bool refreshing_ = false;
  std::string selected_;
  std::int64_t seats_ = 2;
  std::optional<LineEditor> typed_id_;
  std::string message_;
};

}  // namespace dicehall::client
