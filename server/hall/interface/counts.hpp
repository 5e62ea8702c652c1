#pragma once

#include <array>
#include <cstddef>

#include "kit/proofs/proof.hpp"
#include "protocol/refusal.hpp"

namespace dicehall {

/// Counts of play.
struct Tally {
  std::size_t actions = 0;
  std::array<std::size_t, die_faces> faces{};  ///< Of fair dice only.
};

/// The hall in numbers.
struct Counts {
  Tally announced;
  std::array<std::size_t, error_code_count> refusals{};
  std::size_t relayed = 0;  ///< Requests passed to other nodes.

  std::size_t unfinished_tables = 0;
  std::size_t tables_in_memory = 0;
  std::size_t tables_set_aside = 0;
  bool is_short_of_room = false;  ///< In the store, so that no table is opened.

  std::size_t actions_waiting = 0;  ///< For the next commit, like the records and the messages.
  std::size_t records_waiting = 0;
  std::size_t messages_waiting = 0;
  std::size_t jobs_waiting = 0;
  std::size_t waiting_at_the_gate = 0;
  std::size_t players_waiting = 0;  ///< For an opponent.
};

}  // namespace dicehall
