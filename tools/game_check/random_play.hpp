#pragma once

#include <deque>
#include <set>

#include "kit/proofs/proof_checker.hpp"
#include "kit/reports/narration.hpp"
#include "server/games/random_action.hpp"
#include "server/hall/table/table.hpp"

namespace dicehall {

/// One game at a real table with fair dice, in search of what a table cannot carry.
class RandomPlay {
 public:
  /// All follows from the seed. A `strategy` plays every seat, under the usual options. Without
  /// one, the seats and the options vary, and anyone moves: a player, a house bot or the clock.
  RandomPlay(const GameType& type, unsigned seed, std::optional<std::string> strategy = {});

  /// Both throw what is wrong. With care, it also replays, saves and loads the game, and tries a
  /// move that is not legal; that must be from the first move on.
  void move_with_care();
  JsonValue move();

  const Table& table() const { return table_; }
  JsonValue joined() const { return JsonValue::of(table_.joined({})); }
  /// The seats, the options, the latest moves and the state, as lines that count from 1.
  std::string story() const;

 private:
  TableSetup plan_table(const GameType& type);
  JsonValue any_options(const GameType& type);
  void save_and_load() const;
  void try_what_is_not_listed();
  void note_move(Seat seat, const std::string& text);
  void require_no_fault() const;

  std::mt19937 random_;
  std::optional<std::string> strategy_;
  TableSetup setup_;
  Table table_;
  Table replayed_;
  ProofChecker checker_{joined()};
  Narrator narrator_;
  RandomActions<std::mt19937> actions_{*setup_.type, random_};
  std::deque<std::string> latest_moves_;
};

}  // namespace dicehall
