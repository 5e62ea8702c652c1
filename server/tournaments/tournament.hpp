#pragma once

#include <string>
#include <vector>

#include "server/games/game.hpp"
#include "server/tournaments/bracket.hpp"

namespace dicehall::tournaments {

/// All that can happen to a tournament, as `Tournament::apply` takes it and as its updates tell it.
namespace event {

JsonValue entered(const Person& person, bool bot);
JsonValue withdrew(const std::string& player, Entrant::Status status);
/// `draw` is a random text, which decides the order of the entrants.
JsonValue begun(std::string_view draw);
JsonValue paired(std::size_t match, TableId table);
JsonValue scored(std::size_t match, const Result& result);

}  // namespace event

/// A tournament is the game at a table without seats, so that it is stored, owned, watched and
/// talked over as any other. It has no I/O and no clock: the hall's Director opens its games.
class Tournament final : public Game {
 public:
  /// After losing so many games in a row by not coming, or on time, an entrant is out.
  static constexpr int max_games_missed = 3;
  static constexpr std::size_t max_games_at_once = 100;

  /// It is in no catalog.
  static const GameType& type();
  /// For `type().create`.
  static JsonValue options_of(const Terms& terms);

  explicit Tournament(const GameSetup& setup);

  /// Throws a Refusal or a JsonError, having changed nothing, unless the event can happen now.
  void apply(const JsonValue& event);
  void rename(const std::string& player, std::string_view name);
  /// For a player who is being deleted, and has been renamed.
  void forget(const std::string& player, std::string_view title_if_theirs);

  const Terms& terms() const { return terms_; }
  const Bracket& bracket() const { return bracket_; }
  bool has_begun() const { return !bracket_.matches.empty(); }
  /// Whether it has the players that it starts with by itself.
  bool is_ready() const;
  /// Whether they have entered, and are still in.
  bool has_entrant(const std::string& player) const;
  /// Of one of the `members`.
  std::optional<std::string> name_of(const std::string& player) const;
  bool involves(const std::string& player) const {
    return terms_.organiser.player == player || has_entrant(player);
  }
  /// The players whom it names: the organiser and the entrants, but for those who have been
  /// deleted.
  std::vector<std::string> members() const;
  /// Those that can begin now. A player has one game at a time, and the house any number.
  std::vector<std::size_t> playable_matches() const;

  bool over() const override { return has_begun() && unfinished_ == 0; }
  std::vector<Seat> winners() const override { return {}; }
  std::vector<std::string_view> actions(Seat /*seat*/) const override { return {}; }
  std::optional<Action> choose(Seat /*seat*/, std::string_view /*strategy*/,
                               const Policy* /*policy*/) const override {
    return {};
  }
  /// Only the progress, since every update has it.
  void write_state(JsonWriter& json) const override;
  void write_progress_fields(JsonWriter& json) const;

  /// Without and with the cross-table, for all who ask until they change. Empty until someone does.
  mutable std::array<std::string, 2> written_standings;

 private:
  void act(Seat /*seat*/, const Action& /*action*/, Dice& /*dice*/,
           JsonWriter& /*events*/) override {}
  void load(const JsonValue& saved) override;
  void save_fields(JsonWriter& json) const override;

  void enter(const JsonValue& event);
  void withdraw(const JsonValue& event);
  void begin(const JsonValue& event);
  void pair(const JsonValue& event);
  void score(const JsonValue& event);
  Match& match_in(const JsonValue& event);
  void name_organiser(std::string_view name);
  void add_round();
  void settle();
  std::size_t rounds_drawn() const { return has_begun() ? bracket_.matches.back().round : 0; }

  Terms terms_;
  Bracket bracket_;
  std::vector<std::string> barred_;  ///< Those who were removed before the start.
  std::vector<std::string> forgotten_;
  std::size_t unfinished_ = 0;  ///< Of the matches.
};

}  // namespace dicehall::tournaments
