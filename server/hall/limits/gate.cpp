#include "server/hall/limits/gate.hpp"

#include "common/containers/scoped_entry.hpp"

namespace dicehall {

using namespace std::chrono_literals;

Time Gate::Line::opens() const {
  if (reaches_limit(under_way, account->places)) return Time(std::chrono::years(9999));
  // The hall's time moves in milliseconds, and within one a line may have many turns.
  const auto paid = [this](Debt debt) {
    return std::min(debts.at(debt) - 2ms, account->debts.at(debt) - account->bursts.at(debt));
  };
  return std::chrono::ceil<Duration>(std::max(paid(for_work), paid(for_storage)));
}

Gate::Line* Gate::line_of(const Tab& tab, Level level) {
  using enum Tab::Sort;
  const auto in = [&](const std::string& name, std::size_t places, Microseconds burst) {
    Account& account = accounts_[name];
    Line& line = account.lines[tab.kind];
    if (line.account != nullptr) return &line;
    account.places = places;
    account.bursts = {burst, 90s};
    const Duration beat = level == by_address && tab.sort == background ? 50ms : 1ms;
    return &(line = {&account, beat, tab.sort == move ? 16 : 1});
  };
  if (level == by_hall) return in("hall", 32, 4ms);
  if (level == by_crowd)
    return tab.sort == in_a_crowd ? in(tab.table->to_string(), 32, 50ms) : nullptr;
  if (tab.sort == guess) return in("guesses of " + tab.address, 1, 0ms);
  // Whoever lifts the limit on requests means players to play as fast as they can.
  if (settings_.requests_per_second == 0 && tab.sort != background) return nullptr;
  return in(tab.address, settings_.bytes_per_second == 0 ? 0 : 8, 1s);
}

Async<> Gate::admit(Tab tab, std::function<Async<>(Pass&)> work) {
  const Time deadline = now_ + 30s;  // Short of the silence after which a connection is dropped.
  Pass pass;
  for (const Level level : {by_address, by_crowd, by_hall}) {
    Line* line = line_of(tab, level);
    if (line == nullptr) continue;
    if (!line->waiting.empty() || line->opens() > now_) {
      std::array<std::size_t, 2> askers{tab.player, tab.table ? tab.table->number : tab.player};
      if (level != by_address) askers.fill(std::hash<Address>()(tab.address));
      co_await wait_in(*line, askers, deadline);
    }
    ++line->under_way;
    pass.at(level).reset(line);
  }
  std::optional<Async<>> begun;
  measure(std::move(tab), [&] { begun.emplace(work(pass)); });
  Async<> running = std::move(*begun);
  co_await running;
}

Async<> Gate::wait_in(Line& line, std::array<std::size_t, 2> askers, Time deadline) {
  std::size_t round = line.round - 1;  // One who has had no turn of late goes first.
  for (const std::size_t asker : askers) round = std::max(round, line.last_rounds[asker] + 1);
  for (const std::size_t asker : askers) line.last_rounds[asker] = round;
  if (!std::exchange(line.is_queued, true)) queued_.push_back(&line);
  const Signal turn;
  const auto place = scoped_entry(line.waiting, round, turn);
  const auto limit = scoped_entry(deadlines_, deadline, turn);
  co_await turn;
  if (deadline <= now_)
    throw Overdue(ErrorCode::rate_limited, "too much of this is waiting its turn; slow down", 5s);
  line.round = std::max(line.round, round);
}

std::optional<Tab> Gate::switch_to(std::optional<Tab> next) {
  const Microseconds reading = settings_.stopwatch();
  cost_.time += reading - std::exchange(since_, reading);
  if (const Cost cost = std::exchange(cost_, {}); tab_) charge(*tab_, cost);
  return std::exchange(tab_, std::move(next));
}

void Gate::charge(const Tab& tab, const Cost& cost) {
  const auto worth = [](std::int64_t amount, std::size_t per_second) {
    return per_second == 0 ? 0us : amount * 1'000'000us / static_cast<std::int64_t>(per_second);
  };
  Line* own = line_of(tab, by_address);
  // Just enough for each of an address's 1,000 connections to have a try before it is overdue.
  if (tab.sort == Tab::Sort::guess) return owe(own, for_work, worth(cost.messages, 35));
  // What takes longer has met a stall of the machine, which is nobody's doing.
  const Microseconds time = std::min<Microseconds>(cost.time, 250ms);
  const Microseconds other = std::min<Microseconds>(cost.reading, 250ms) + cost.messages * 15us;
  const std::size_t rate = settings_.bytes_per_second;
  // An address may have a quarter of the time, and all of them half.
  if (rate != 0) owe(own, for_work, 4 * (time + other) + worth(cost.bytes, rate));
  if (own != nullptr) owe(line_of(tab, by_hall), for_work, 2 * time);
  owe(own, for_storage, worth(cost.stored, settings_.stored_per_second));
  owe(line_of(tab, by_crowd), for_work, worth(cost.crowd_bytes, rate));
}

/// Beyond the burst the line owes too, as if it had only its share of the rate. It opens when
/// either debt allows, and so gets that share whatever the others do, and what they leave.
void Gate::owe(Line* line, Debt debt, Microseconds worth) const {
  if (line == nullptr || worth == 0us) return;
  Moment& all = line->account->debts.at(debt);
  all = std::max<Moment>(all, now_) + worth;
  if (all <= now_ + line->account->bursts.at(debt)) return;
  Moment& own = line->debts.at(debt) = std::max<Moment>(line->debts.at(debt), now_);
  for (const auto& [kind, one] : line->account->lines) {
    if (one.debts.at(debt) > now_ - 1s) own += worth * one.shares / line->shares;
  }
}

std::optional<Time> Gate::next_due() const {
  if (deadlines_.empty()) return {};
  Time due = deadlines_.begin()->first;
  for (const Line* line : queued_) {
    const Time late = line->opens() + line->beat - 1ms;
    if (!line->waiting.empty()) due = std::min(due, late - late.time_since_epoch() % line->beat);
  }
  return due;
}

void Gate::tick() {
  // Only a few at a time, since even a refusal is some work.
  for (const Microseconds until = settings_.stopwatch() + 2ms;
       waiting() != 0 && deadlines_.begin()->first <= now_;) {
    Signal(deadlines_.begin()->second)();
    if (settings_.stopwatch() > until) break;
  }
  for (std::size_t closed = 0; closed < queued_.size();) {
    Line& line = *queued_.front();
    queued_.pop_front();
    line.is_queued = !line.waiting.empty();
    if (!line.is_queued) continue;
    queued_.push_back(&line);
    closed = line.opens() > now_ ? closed + 1 : 0;
    if (closed == 0) Signal(line.waiting.begin()->second)();
  }
}

void Gate::forget_the_idle() {
  for (auto entry = accounts_.begin(); entry != accounts_.end();) {
    bool is_idle = std::ranges::max(entry->second.debts) <= now_;
    for (auto& [kind, line] : entry->second.lines) {
      std::erase_if(line.last_rounds,
                    [round = line.round](auto last) { return last.second + 1 < round; });
      is_idle &= !line.is_queued && line.under_way == 0;
    }
    entry = is_idle ? accounts_.erase(entry) : std::next(entry);
  }
}

}  // namespace dicehall
