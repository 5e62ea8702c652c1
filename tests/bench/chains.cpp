// What chains cost: the same tables with one and without, in one process. See docs/performance.md.

#include <algorithm>
#include <ctime>

#include <fmt/format.h>
#include <malloc.h>

#include "server/hall/table/table.hpp"
#include "server/shelf/shelf.hpp"

namespace dicehall {
namespace {

std::unique_ptr<Table> open_table(const std::string& game, std::size_t seats, bool is_chained) {
  TableSetup setup{.type = &built_in_game(game), .options = JsonValue::parse("{}")};
  while (setup.seats.size() < seats)
    setup.seats.emplace_back(Occupant{{std::to_string(setup.seats.size()), "Ada"}});
  auto table = std::make_unique<Table>(
      setup, "0", is_chained ? std::optional(random_bytes()) : std::nullopt, Time{});
  if (is_chained) return table;
  // Or every game without a key would have the same dice.
  table->rekey(random_bytes(), {});
  return table;
}

/// Plays as the first strategy would, with a share for each roll.
void play(Table& table, Seq until) {
  static const std::string share = to_hex(random_bytes());
  for (std::size_t at = 0; !table.over() && table.seq() < until;) {
    const Seat seat{at % table.seats().size()};
    if (!table.game().ask(&Game::awaits, seat)) {
      ++at;
      continue;
    }
    Move move{table.game()
                  .ask(&Game::house_move, seat, table.type().strategies[0].strategy, nullptr,
                       table.cup_of(seat))
                  .value()};
    if (move.action.name == "roll") move = {move.action, {}, Entropy{share}, Seal{share}};
    table.act(seat, move, {});
  }
}

/// With the opening of each table.
double microseconds_an_action(const std::string& game, std::size_t seats, bool is_chained) {
  const std::clock_t began = std::clock();
  Seq actions = 0;
  while (actions < 10'000) {
    const auto table = open_table(game, seats, is_chained);
    play(*table, INT64_MAX);
    actions += table->seq();
  }
  return static_cast<double>(std::clock() - began) * 1e6 / CLOCKS_PER_SEC /
         static_cast<double>(actions);
}

double bytes_an_idle_table(const std::string& game, std::size_t seats, bool is_chained) {
  std::vector<std::unique_ptr<Table>> tables(1000);
  const std::size_t before = mallinfo2().uordblks;
  for (auto& table : tables) play(*(table = open_table(game, seats, is_chained)), 20);
  return static_cast<double>(mallinfo2().uordblks - before) / static_cast<double>(tables.size());
}

void compare(const std::string& game, std::size_t seats) {
  std::vector<std::array<double, 2>> rounds(31);
  for (auto& [more, without] : rounds) {
    without = microseconds_an_action(game, seats, false);
    more = microseconds_an_action(game, seats, true) - without;
  }
  std::ranges::sort(rounds);
  const auto [more, without] = rounds[rounds.size() / 2];
  fmt::print(
      "{} for {}: {:.2f} µs an action more than {:.2f}, and {:.0f} bytes an idle table more.\n",
      game, seats, more, without,
      bytes_an_idle_table(game, seats, true) - bytes_an_idle_table(game, seats, false));
}

void count_rolls(const std::string& game, std::size_t seats, std::size_t games) {
  std::vector<Count> rolls(games);
  for (Count& count : rolls) {
    const auto table = open_table(game, seats, true);
    play(*table, INT64_MAX);
    count = table->joined({}).rolls.value();
  }
  std::ranges::sort(rolls);
  fmt::print("{} for {}: {} rolls in the median of {} games, and at most {}.\n", game, seats,
             rolls[games / 2], games, rolls.back());
}

}  // namespace
}  // namespace dicehall

int main() try {
  for (const std::size_t seats : {2, 8}) {
    for (const char* game : {"slop", "pig"}) dicehall::compare(game, seats);
  }
  for (const std::size_t seats : {2, 6}) {
    for (const char* game : {"slop", "pig"}) dicehall::count_rolls(game, seats, 5000);
    for (const char* game : {"yacht", "farkle", "liars"}) dicehall::count_rolls(game, seats, 100);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
