#include "tools/arena/umpire.hpp"

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "server/dice/practice_dice.hpp"

namespace dicehall {

/// A game that is played move by move, as a table would.
class Umpire::Play final : Dice {
 public:
  Play(Umpire& umpire, Bout& bout, Dice& dice)
      : umpire_(umpire),
        terms_(umpire.terms_),
        bout_(bout),
        dice_(dice),
        game_(terms_.type.create(terms_.options, 2)) {
    for (const Seat seat : first_seats(terms_.type.drop_in ? 2 : 0))
      game_->sit(seat, std::to_string(seat.index));
  }

  void to_the_end() {
    while (!game_->over() && !bout_.fault) {
      if (move_for(Seat{0}) || move_for(Seat{1})) continue;
      throw BadInput(fmt::format("{} and {} each wait for the other to move; {} needs a --program",
                                 bout_.lineup[0], bout_.lineup[1], terms_.type.name));
    }
    if (!bout_.fault) bout_.result.winners = game_->winners();
  }

 private:
  std::vector<int> fall(Seat thrower, std::size_t count, int sides) override {
    moves_without_dice_ = {};
    return dice_.roll(thrower, count, sides);
  }

  /// False if the seat cannot move, or its strategy waits.
  bool move_for(Seat seat) try {
    const auto actions = game_->actions(seat);
    if (actions.empty()) return false;
    if (const auto forced =
            actions.size() == 1 ? forced_action(terms_.type, game_->turn_of(seat)) : std::nullopt) {
      make(seat, *forced);
      return true;
    }
    const std::string_view strategy = bout_.lineup.at(seat.index);
    const double before = chance_of(seat);
    if (Program* program = umpire_.program_called(strategy)) {
      let_decide(*program, seat);
    } else if (const auto action =
                   game_->house_move(seat, strategy, umpire_.policy_.get(), cup_of(seat))) {
      make(seat, *action);
    } else {
      return false;
    }
    if (terms_.solution) bout_.result.given_away.at(seat.index).add(before, chance_of(seat));
    return true;
  } catch (const ProgramFault& fault) {
    bout_.fault = fault;
    bout_.result.winners = {Seat{1 - seat.index}};
    return true;
  }

  void let_decide(Program& program, Seat seat) try {
    const Action action =
        program.decide({terms_.type.name, game_->options(), game_->turn_of(seat),
                        [this](JsonWriter& json) { game_->write_state(json); },
                        cups_.empty() ? std::nullopt : std::optional(cups_.at(seat.index))});
    if (++moves_without_dice_.at(seat.index) > max_moves_without_dice) {
      throw program.illegal(
          fmt::format("it has made {} moves while no dice fell", max_moves_without_dice));
    }
    make(seat, action);
  } catch (const Refusal& refusal) {
    throw program.illegal(refusal.what());
  } catch (const JsonError& error) {
    throw program.illegal(error.what());
  }

  void make(Seat seat, const Action& action) {
    JsonWriter events;
    game_->play(seat, action, *this, events);
    if (terms_.keeps_moves) bout_.moves.emplace_back(seat, action);
  }

  double chance_of(Seat seat) const {
    if (!terms_.solution) return 0;
    JsonWriter state;
    game_->write_state(state);
    return terms_.solution->chances(JsonValue::parse(state.take())).at(seat.index);
  }

  Umpire& umpire_;
  const Terms& terms_;
  Bout& bout_;
  Dice& dice_;
  std::unique_ptr<Game> game_;
  std::array<int, 2> moves_without_dice_{};
};

Umpire::Umpire(const Terms& terms, const NamedPrograms& programs)
    : terms_(terms),
      unplayed_(terms.type.create(terms.options, 2)),
      policy_(terms.solution ? terms.solution->policy() : nullptr),
      programs_(programs.make()) {}

Bout Umpire::play(std::array<std::string_view, 2> lineup, std::int64_t dice_seed) {
  Bout bout{lineup, dice_seed};
  PracticeDice dice({.seed = dice_seed});
  const bool may_cut_short = !terms_.keeps_moves && program_called(lineup[0]) == nullptr &&
                             program_called(lineup[1]) == nullptr;
  auto played =
      may_cut_short ? unplayed_->play_out(lineup, terms_.solution.get(), dice) : std::nullopt;
  if (played) {
    bout.result = std::move(*played);
  } else {
    Play(*this, bout, dice).to_the_end();
  }
  return bout;
}

Program* Umpire::program_called(std::string_view name) {
  const auto found = programs_.find(std::string(name));
  return found == programs_.end() ? nullptr : &found->second;
}

}  // namespace dicehall
