#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/activity/activity.hpp"
#include "server/tournaments/bracket.hpp"

namespace dicehall::tournaments {

/// The entrants, pairings and results of a tournament. It has no I/O and no clock: the hall's
/// Director opens and scores its games.
class Tournament final : public Activity {
 public:
  static constexpr std::size_t max_games_at_once = 100;
  /// Its `game_name`, which no game has.
  static constexpr std::string_view in_place_of_a_game = "tournament";

  Tournament(TableId id, Terms terms, const Bytes32& dice_key);
  /// Reads the first line of a log.
  static std::unique_ptr<Tournament> from_header(const JsonValue& header);

  /// Makes one of the events happen.
  std::string conduct(const event::OfTournament& happening, Time now);

  const Terms& terms() const { return terms_; }
  const Bracket& bracket() const { return bracket_; }
  bool has_begun() const { return !bracket_.matches.empty(); }
  /// Whether it has the players that it starts with by itself.
  bool is_ready() const;
  /// Whether they have entered, and are still in.
  bool has_entrant(const std::string& player) const;
  /// Those that can begin now. A player has one game at a time, and the house any number.
  std::vector<std::size_t> playable_matches() const;
  message::TournamentProgress progress() const;

  /// Those who have been deleted are none.
  std::vector<PlayerId> members() const override;
  bool involves(const PlayerId& player) const override {
    return creator() == player || has_entrant(player);
  }
  std::optional<std::string> name_of(const PlayerId& player) const override;
  void erase(const PlayerId& player) override;
  void write_statistics(JsonWriter& json) const override { json.raw("[]"); }
  void restore(const StoredTable& stored, const JsonValue& snapshot, Time now) override;
  Tournament& as_tournament() override { return *this; }

  /// Without and with the cross-table, for all who ask until they change. Empty until someone does.
  mutable std::array<std::string, 2> written_standings;

 private:
  message::TableSettings settings() const override;
  /// Only the progress, since every update has it.
  void write_state(JsonWriter& json) const override { json.value(progress()); }
  void save_fields(JsonWriter& json) const override;
  void set_name(const PlayerId& player, std::string_view name) override;
  std::string repeat_own(const JsonValue& update, Time now) override;

  void load(const JsonValue& saved);
  void apply(const event::Entered& entered);
  void apply(const event::Withdrew& withdrew);
  void apply(const event::Readmitted& readmitted);
  void apply(const event::Begun& begun);
  void apply(const event::Paired& paired);
  void apply(const event::Scored& scored);
  Match& match_numbered(Count game);
  void add_round();
  void settle();
  bool is_played_out() const { return has_begun() && unfinished_ == 0; }
  std::size_t rounds_drawn() const { return has_begun() ? bracket_.matches.back().round : 0; }

  Terms terms_;
  Bracket bracket_;
  std::vector<std::string> barred_;  ///< Those who were removed before the start.
  std::vector<std::string> forgotten_;
  Count unfinished_ = 0;  ///< Of the matches.
};

}  // namespace dicehall::tournaments
