#pragma once

#include "client-cli/model/lobby_model.hpp"
#include "client-cli/screen/screen.hpp"
#include "client-cli/screen/table_form.hpp"

namespace dicehall::client {

/// Renders the lobby on the full screen.
class LobbyScreen final : public Screen {
 public:
  LobbyScreen(Navigator& navigator, LobbyModel& model) : Screen(navigator), model_(model) {}

  void draw(const Pane& screen, std::size_t waiting) override;
  /// The user has gone to a table or a tournament.
  void put_away();

 private:
  using Entries = std::vector<LobbyModel::Entry>;

  UserCommands commands() override;
  void press_other(Key key) override;
  void submit_form();
  Entries entries();
  std::size_t selected_among(const Entries& all) const;
  void draw_entries(const Pane& pane);

  LobbyModel& model_;
  std::string selected_;
  std::optional<TableForm> form_;
};

}  // namespace dicehall::client
