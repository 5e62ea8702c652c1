#include "tools/arena/saved_games.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "server/hall/table/table.hpp"

namespace dicehall {
namespace {

void write_log(std::ostream& out, const Terms& terms, const Bout& bout) {
  TableSetup setup{.type = &terms.type,
                   .options = terms.options,
                   .is_private = true,
                   .practice = Practice{.seed = bout.dice_seed}};
  for (const std::string_view strategy : bout.lineup) {
    setup.seats.emplace_back(
        Occupant{{fmt::format("seat-{}", setup.seats.size()), std::string(strategy)}, true});
  }
  Table table(setup, {}, {}, {});
  std::string header = table.header(setup.practice, {});
  if (terms.type.script != nullptr) header = with_source(header, terms.type.script->source);
  header.insert(header.size() - 1, fmt::format(R"(,"updates":{})", bout.moves.size()));
  out << header << '\n';
  for (const auto& [seat, action] : bout.moves) out << table.act(seat, {action}, {}) << '\n';
}

}  // namespace

void GameSelection::add(const std::string& item) {
  if (item == "losses") {
    losses = true;
    return;
  }
  const std::size_t dash = item.find('-');
  const auto first = item == "all" ? 1 : parse_integer(item.substr(0, dash));
  const auto last = item == "all" ? INT64_MAX : parse_integer(item.substr(dash + 1));
  if (!first || !last || *first < 1 || *last < *first)
    throw BadInput("is not losses, all, a game's number from 1, or a range such as 5-8");
  ranges.emplace_back(*first, *last);
}

SavedGames::SavedGames(const Terms& terms, std::filesystem::path folder, GameSelection selection)
    : terms_(terms), folder_(std::move(folder)), selection_(std::move(selection)) {
  if (selection_.is_empty()) selection_.losses = true;
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error)
    throw BadInput(fmt::format("--save {}: {}", printable(folder_.string()), error.message()));
}

void SavedGames::offer(const std::string& party, std::int64_t number, const Bout& bout) {
  const std::scoped_lock lock(mutex_);
  const auto holds_it = [&](const auto& range) {
    return range.first <= number && number <= range.second;
  };
  if (std::ranges::any_of(selection_.ranges, holds_it)) {
    save(party, number, bout);
  } else if (selection_.losses) {
    for (const std::string_view loser : bout.losers()) {
      auto& lost = losses_[loser];
      lost.try_emplace({number, party}, bout);
      if (lost.size() > GameSelection::max_losses) lost.erase(std::prev(lost.end()));
    }
  }
}

std::int64_t SavedGames::finish() {
  for (const auto& [loser, lost] : losses_) {
    for (const auto& [which, bout] : lost) save(which.second, which.first, bout);
  }
  return std::ssize(files_);
}

void SavedGames::save(const std::string& party, std::int64_t number, const Bout& bout) {
  const auto losers = bout.losers();
  const std::string result =
      losers.size() == 1  ? fmt::format("{}-lost", losers.front())
      : !losers.empty()   ? fmt::format("{}-won", bout.lineup[bout.outcome.winners.front().index])
      : terms_.seats == 1 ? "alone"
                          : "drawn";
  const auto file = folder_ / fmt::format("{}-{}-{}.jsonl", party, number, result);
  std::ofstream out(file);
  write_log(out, terms_, bout);
  out.close();
  if (out.fail()) {
    throw BadInput(fmt::format("cannot write {}: {}", printable(file.string()),
                               std::generic_category().message(errno)));
  }
  files_.insert(file);
}

}  // namespace dicehall
