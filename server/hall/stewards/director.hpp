#pragma once

#include "server/hall/stewards/facilities.hpp"
#include "server/tournaments/tournament.hpp"

namespace dicehall {

/// Runs one tournament: it opens each game when its players are free, and scores it when it has
/// ended. It remembers nothing that matters, so another goes on after a crash or a takeover.
///
/// A game is opened in the commit that tells its tournament so. Its result is read from the store,
/// since after a takeover another hall may have the table.
class Director final : public Steward {
 public:
  Director(const Facilities& hall, Room& room, tournaments::Tournament& tournament)
      : hall_(hall), room_(room), tournament_(tournament), next_look_(now()) {}

  void note_opening() override { hall_.chronicle.note_opened(tournament_); }
  void note_change() override;
  void note_arrival(const Newcomer& newcomer) override;
  void remove_player(const PlayerId& player) override;

  Time due() const override;
  void wake() override;
  Tab tab() const override;
  std::optional<Closing> closing() const override;

 private:
  Time now() const { return hall_.environment.now; }
  bool is_playing() const { return tournament_.status() == Status::playing; }
  const std::vector<tournaments::Match>& matches() const { return tournament_.bracket().matches; }
  bool is_too_long() const;
  /// Whether a game that is under way has ended, or is in another hall.
  bool is_out_of_sight(const tournaments::Match& match) const;

  Async<> direct_in_turn();
  Async<> score_finished_games();
  Async<> open_games();
  bool may_open_a_game() const;
  void open_game(std::size_t match, TableId table);
  void tell_games_under_way();

  const Facilities& hall_;
  Room& room_;
  tournaments::Tournament& tournament_;
  Time next_look_;
  bool is_directing_ = false;
  AsyncGroup directing_;
};

}  // namespace dicehall
