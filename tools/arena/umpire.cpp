#include "tools/arena/umpire.hpp"

#include <fmt/ranges.h>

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
        game_(terms_.type.create(terms_.options, terms_.seats)) {
    for (const Seat seat : seats()) {
      if (terms_.type.drop_in) game_->sit(seat, std::to_string(seat.index));
      places_.push_back({umpire.program_called(bout.lineup[seat.index])});
    }
  }

  void to_the_end() {
    while (!game_->over() && !bout_.fault) {
      if (std::ranges::any_of(seats(), [this](Seat seat) { return move_for(seat); })) continue;
      throw BadInput(
          fmt::format("at a table of only {}, nobody makes the first move; {} needs a --program at "
                      "each, so choose its --strategies",
                      fmt::join(bout_.lineup, " and "), terms_.type.name));
    }
    if (!bout_.fault)
      bout_.outcome = {game_->winners(), Ending::finished,
                       BySeat<std::optional<int>>(game_->scores())};
    for (const Seat seat : seats()) {
      if (Program* program = places_[seat.index].program)
        program->tell(end_line(sight_of(seat), bout_.outcome));
    }
  }

 private:
  struct Place {
    Program* program = nullptr;
    UntoldEvents events;
    int moves_without_dice = 0;
  };

  std::span<const Seat> seats() const { return first_seats(terms_.seats); }

  std::vector<int> fall(Seat thrower, std::size_t count, int sides) override {
    for (Place& place : places_) place.moves_without_dice = 0;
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
    const std::string_view strategy = bout_.lineup[seat.index];
    const double before = chance_of(seat);
    if (Program* program = places_[seat.index].program) {
      let_decide(*program, seat);
    } else if (const auto action =
                   game_->house_move(seat, strategy, umpire_.policy_.get(), cup_of(seat))) {
      make(seat, *action);
    } else {
      return false;
    }
    if (terms_.solution) bout_.given_away.at(seat.index).add(before, chance_of(seat));
    return true;
  } catch (const ProgramFault& fault) {
    bout_.fault = fault;
    bout_.outcome = forfeit_by(seat, terms_.seats);
    return true;
  }

  void let_decide(Program& program, Seat seat) try {
    const auto cup = cups_.empty() ? std::nullopt : std::optional(cups_.at(seat.index));
    const Action action = program.ask(decide_line(sight_of(seat), game_->turn_of(seat), cup));
    if (++places_[seat.index].moves_without_dice > max_moves_without_dice) {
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
    const std::string text = events.take();
    for (Place& place : places_) {
      if (place.program != nullptr) place.events.add(text);
    }
  }

  std::string state() const {
    JsonWriter json;
    game_->write_state(json);
    return json.take();
  }

  Sight sight_of(Seat seat) {
    return {terms_.type, std::to_string(bout_.number),      game_->options(),
            state(),     places_[seat.index].events.take(), seat};
  }

  double chance_of(Seat seat) const {
    return terms_.solution ? terms_.solution->chances(JsonValue::parse(state())).at(seat.index) : 0;
  }

  Umpire& umpire_;
  const Terms& terms_;
  Bout& bout_;
  Dice& dice_;
  std::unique_ptr<Game> game_;
  std::vector<Place> places_;
};

Umpire::Umpire(const Terms& terms, const NamedPrograms& programs)
    : terms_(terms),
      unplayed_(terms.type.create(terms.options, terms.seats)),
      policy_(terms.solution ? terms.solution->policy() : nullptr),
      programs_(programs.make()) {}

std::vector<std::string_view> Bout::losers() const {
  std::vector<std::string_view> names;
  for (const Seat seat : first_seats(lineup.size())) {
    if (has_lost(seat)) names.push_back(lineup[seat.index]);
  }
  return names;
}

void Umpire::play(Bout& bout) {
  PracticeDice dice({.seed = bout.dice_seed});
  const bool may_cut_short = !terms_.keeps_moves && terms_.seats == 2 &&
                             program_called(bout.lineup[0]) == nullptr &&
                             program_called(bout.lineup[1]) == nullptr;
  auto played = may_cut_short
                    ? unplayed_->play_out({bout.lineup.data(), 2}, terms_.solution.get(), dice)
                    : std::nullopt;
  if (!played) return Play(*this, bout, dice).to_the_end();
  bout.outcome.winners = std::move(played->winners);
  bout.given_away = played->given_away;
}

Program* Umpire::program_called(std::string_view name) {
  const auto found = programs_.find(std::string(name));
  return found == programs_.end() ? nullptr : &found->second;
}

}  // namespace dicehall
