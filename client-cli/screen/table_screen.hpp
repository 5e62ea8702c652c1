#pragma once

#include "client-cli/screen/game_panes.hpp"
#include "client-cli/screen/move_keys.hpp"
#include "client-cli/screen/screen.hpp"

namespace dicehall::client {

/// Renders a table on the full screen.
class TableScreen final : public Screen {
 public:
  TableScreen(Navigator& navigator, TableModel& model);

  void draw(const Pane& screen, std::size_t waiting) override;
  void flash(const std::string& text) override;
  /// Does whatever the table and the keys that wait now allow.
  void proceed();
  /// The result, the ratings, the review and the statistics, as far as they have come.
  std::string summary() const;
  /// Whether the user has left, or has had time to read how their game of a tournament ended.
  bool is_time_to_go_back() const;

 private:
  UserCommands commands() override;
  void press_other(Key key) override;
  void turn_to(TableModel::Page page);
  void obey(Key key);
  void play(const Action& asked);

  void draw_side(const Pane& pane) const;
  int draw_seats(const Pane& pane) const;
  int draw_roll(const Pane& pane) const;
  void draw_statistics(const Pane& pane) const;
  StyledLine status(int columns) const;
  std::string turn_text() const;
  const TableView& view() const { return model_.view(); }

  TableModel& model_;
  TableClient& client_ = model_.client();
  const GamePanes& panes_;

  MoveKeys moves_;
  std::string shown_scene_;
  std::string preview_;
  std::int64_t previewed_seq_ = -1;
  std::string statistics_;  ///< Of a game that goes on.
  bool shows_statistics_ = false;
  bool came_afterwards_ = view().is_over();
  bool is_my_turn_ = false;
  std::optional<Deadline> goes_back_at_;
};

}  // namespace dicehall::client
