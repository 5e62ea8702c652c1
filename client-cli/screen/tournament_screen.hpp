#pragma once

#include "client-cli/screen/screen.hpp"

namespace dicehall::client {

/// Renders a tournament on the full screen.
class TournamentScreen final : public Screen {
 public:
  TournamentScreen(Navigator& navigator, TournamentModel& model)
      : Screen(navigator), model_(model) {}

  void draw(const Pane& screen, std::size_t waiting) override;
  /// The final standings, or else how to come back.
  std::string summary() const;
  /// Whether the player should now be taken to the game that calls for them.
  bool is_time_to_go() const;

 private:
  using Page = TournamentModel::Page;

  UserCommands commands() override;
  void press_other(Key key) override;
  std::string selected_entrant() const override { return selected_row().player; }
  Listing::Row selected_row() const;
  void turn_to(const Page& page);
  void open(const Page& page);
  Deadline time_to_go() const;
  Listing listing() const;
  int draw_heading(const Pane& pane) const;
  void draw_listing(const Pane& pane);
  StyledLine status() const;
  const TournamentView& view() const { return model_.view(); }

  TournamentModel& model_;
  TournamentClient& client_ = model_.client();
  Page page_;
  std::size_t selected_ = 0;
  std::size_t first_column_ = 0;
  std::optional<TournamentView> their_games_;
};

}  // namespace dicehall::client
