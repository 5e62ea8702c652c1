#pragma once

#include <array>
#include <optional>
#include <string>

#include "kit/programs/program.hpp"
#include "protocol/table_parts.hpp"

namespace dicehall::client {

/// How one table came out for a bot.
struct BotResult {
  /// `ended` is for a table that nobody played to its end.
  enum class Kind : std::uint8_t { won, lost, drawn, ended };

  std::string table;
  bool rated = false;
  Kind kind = Kind::ended;
  std::optional<ProgramFault::Kind> fault;
  int timeouts = 0;
  std::optional<message::RatingChange> rating;

  std::string line() const;
};

/// What a bot has done since it started.
class Score {
 public:
  void add(const BotResult& result);

  std::int64_t games() const;
  /// Says so, if the program has faulted in too many games in a row to go on.
  std::optional<std::string> reason_to_stop() const;
  std::string summary(int failed_proofs) const;

 private:
  std::array<std::int64_t, 4> by_kind_{};
  std::array<std::int64_t, ProgramFault::kind_names.size()> faults_{};
  int faults_in_a_row_ = 0;
  int rated_faults_in_a_row_ = 0;
  std::int64_t timeouts_ = 0;
};

}  // namespace dicehall::client
