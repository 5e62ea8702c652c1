#include "client-cli/bot/score.hpp"

#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/count_of.hpp"

namespace dicehall::client {
namespace {

constexpr std::array<std::string_view, 4> result_names{"won", "lost", "drawn", "ended"};

/// "3 won, 1 drawn"
std::string counts_text(std::span<const std::int64_t> counts,
                        std::span<const std::string_view> names) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] != 0) parts.push_back(fmt::format("{} {}", counts[i], names[i]));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::string BotResult::line() const {
  std::string text = fmt::format("{} {} {}", table, rated ? "rated" : "unrated",
                                 result_names.at(static_cast<std::size_t>(kind)));
  if (fault)
    text +=
        fmt::format(", fault: {}", ProgramFault::kind_names.at(static_cast<std::size_t>(*fault)));
  if (timeouts != 0) text += fmt::format(", timeouts: {}", timeouts);
  if (rating) text += fmt::format(", rating: {}", rating->after);
  if (rating && rating->before)
    text += fmt::format(" ({:+})", std::int64_t{rating->after} - *rating->before);
  return text + "\n";
}

void Score::add(const BotResult& result) {
  ++by_kind_.at(static_cast<std::size_t>(result.kind));
  timeouts_ += result.timeouts;
  if (result.fault) {
    ++faults_.at(static_cast<std::size_t>(*result.fault));
    ++faults_in_a_row_;
    if (result.rated) ++rated_faults_in_a_row_;
  } else if (result.kind != BotResult::Kind::ended) {
    faults_in_a_row_ = rated_faults_in_a_row_ = 0;
  }
}

std::int64_t Score::games() const {
  return std::reduce(by_kind_.begin(), by_kind_.end());
}

/// Unrated games get more room: at an arena's many tables, the faults come before any game ends.
std::optional<std::string> Score::reason_to_stop() const {
  constexpr int max_rated = 3;
  constexpr int max_of_any_kind = 10;
  if (rated_faults_in_a_row_ < max_rated && faults_in_a_row_ < max_of_any_kind) return {};
  return fmt::format("the program has faulted in {} games in a row", faults_in_a_row_);
}

std::string Score::summary(int failed_proofs) const {
  std::string text = games() == 0 ? "No game was finished."
                                  : fmt::format("{}: {}.", count_of(games(), "game"),
                                                counts_text(by_kind_, result_names));
  if (const std::string faults = counts_text(faults_, ProgramFault::kind_names); !faults.empty())
    text += fmt::format(" Faults: {}.", faults);
  if (timeouts_ != 0) text += fmt::format(" Timeouts: {}.", timeouts_);
  if (failed_proofs != 0) text += fmt::format(" PROOFS FAILED: {}.", failed_proofs);
  return text + "\n";
}

}  // namespace dicehall::client
