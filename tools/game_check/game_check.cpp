#include "tools/game_check/game_check.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "common/text/count_of.hpp"
#include "common/text/text.hpp"
#include "tools/game_check/random_play.hpp"

namespace dicehall {
namespace {

constexpr Seq max_moves = 30'000;
constexpr Seq max_moves_with_care = 150;

class GameCheck {
 public:
  explicit GameCheck(const GameType& type) : type_(type), tallies_(type.strategies.size() + 1) {
    for (const auto& kind : type.actions) unused_actions_.insert(kind.action);
    const message::ViewDescription& view = *type.view;
    for (const auto& labels : {view.facts, view.seats}) {
      for (const auto& [path, label] : labels) unseen_paths_.insert(path);
    }
    const auto target =
        view.target && view.target->is_text() ? std::optional(view.target->text()) : std::nullopt;
    for (const auto& path : {view.dice, view.aside, view.scores, target, view.pot, view.sheets,
                             view.bid, view.marked}) {
      if (path) unseen_paths_.insert(*path);
    }
  }

  /// Each strategy in turn, and then anyone.
  std::size_t games_in_a_round() const { return tallies_.size(); }

  void play(unsigned seed) {
    const std::size_t player = (seed - 1) % tallies_.size();
    const bool is_careful = (seed - 1) / tallies_.size() % 8 == 0;
    RandomPlay game(type_, seed,
                    player < type_.strategies.size()
                        ? std::optional(type_.strategies[player].strategy)
                        : std::nullopt);
    const Table& table = game.table();
    try {
      while (!table.over() && table.seq() < max_moves) {
        if (!unseen_paths_.empty() || !unused_actions_.empty()) note_position(game.joined());
        has_another_moved_ = has_another_moved_ || table.game().ask(&Game::awaits, Seat{1});
        if (is_careful && table.seq() < max_moves_with_care) {
          game.move_with_care();
        } else if (const auto events = game.move()["events"].items();
                   !events.empty() && read_if<event::Drawn>(events.back())) {
          throw std::runtime_error(never_ending("10,000 turns"));
        }
      }
      if (!table.over()) throw std::runtime_error(never_ending("30,000 moves"));
    } catch (const std::exception& fault) {
      throw std::runtime_error(fmt::format("{}\nThat is the game of --seed {}, for {}",
                                           printable(fault.what(), 4000), seed, game.story()));
    }
    note_position(game.joined());
    tallies_[player].add(table);
  }

  std::string report() const {
    std::string text;
    std::int64_t games = 0;
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
      const Tally& tally = tallies_[i];
      games += tally.games;
      if (i == type_.strategies.size() || tally.games == 0) continue;
      text += fmt::format("When all play {}, a game has {} moves", type_.strategies[i].strategy,
                          tally.moves / tally.games);
      if (tally.scores != 0)
        text += fmt::format(", and a seat scores {:.1f}",
                            tally.points / static_cast<double>(tally.scores));
      text += fmt::format(" (the average of {}).\n", count_of(tally.games, "game"));
    }
    for (const std::string& action : unused_actions_)
      text += fmt::format("warning: the action `{}` was never legal.\n", action);
    if (!has_another_moved_ && type_.max_seats > 1)
      text += "warning: seat 2 never had a move. Is `turn.pass()` missing?\n";
    for (const std::string& path : unseen_paths_)
      text +=
          fmt::format("warning: the view shows `{}`, which never had a value.\n", printable(path));
    return text +
           fmt::format("OK: {}.lua played {} to the end.\n", type_.name, count_of(games, "game"));
  }

 private:
  struct Tally {
    std::int64_t games = 0;
    std::int64_t moves = 0;
    std::int64_t scores = 0;
    double points = 0;

    void add(const Table& table) {
      ++games;
      moves += table.seq();
      scores += std::ssize(table.outcome()->scores);
      for (const auto score : table.outcome()->scores) points += score.value_or(0);
    }
  };

  std::string never_ending(std::string_view length) const {
    return fmt::format("{}.lua: the game does not end: after {}, `result` still gives nothing",
                       type_.name, length);
  }

  void note_position(const JsonValue& joined) {
    std::erase_if(unseen_paths_, [&](const std::string& path) {
      return joined.find_path(boost::replace_all_copy(path, "#", "0")).has_value();
    });
    for (const JsonValue& turn : joined["waiting"].items()) {
      for (const std::string& action : turn["actions"].texts()) unused_actions_.erase(action);
    }
  }

  const GameType& type_;
  std::vector<Tally> tallies_;
  std::set<std::string> unused_actions_;
  std::set<std::string> unseen_paths_;
  bool has_another_moved_ = false;
};

}  // namespace

std::string check_game(const GameType& type, const CheckPlan& plan) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  GameCheck check(type);
  const auto goes_on = [&](unsigned played) {
    if (plan.seed || plan.games) return played < plan.games.value_or(1);
    return played < check.games_in_a_round() || std::chrono::steady_clock::now() < end;
  };
  for (unsigned played = 0; goes_on(played); ++played) check.play(plan.seed.value_or(1) + played);
  return check.report();
}

}  // namespace dicehall
