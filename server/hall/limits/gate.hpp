#pragma once

#include <array>
#include <deque>
#include <unordered_map>

#include "protocol/refusal.hpp"
#include "server/hall/async/async.hpp"
#include "server/hall/async/signal.hpp"
#include "server/hall/interface/settings.hpp"
#include "server/hall/interface/tab.hpp"

namespace dicehall {

/// All work for a client waits here until it may start, and is then charged what it took. An
/// address, a crowd and the hall each have an account, with a line for each kind of work. Within
/// its burst they are all open. Beyond it they share its rate, so that a flood holds up no other.
class Gate {
  struct Line;
  struct Leave {
    void operator()(Line* line) const { --line->under_way; }
  };

 public:
  enum Level : std::uint8_t { by_address, by_crowd, by_hall };
  /// The place that work under way holds at each level. It gives them up to wait for a client.
  using Pass = std::array<std::unique_ptr<Line, Leave>, 3>;
  struct Overdue : Refusal {
    using Refusal::Refusal;
  };

  explicit Gate(const Environment& environment)
      : settings_(environment.settings), now_(environment.now) {}

  /// Waits for its places, and then awaits `work`, which is measured. Throws Overdue.
  Async<> admit(Tab tab, std::function<Async<>(Pass&)> work);
  /// Charges the time of `work()`, and what it adds to `cost()`. Whoever resumes a coroutine does
  /// so through this, with the `tab()` that it had when it began to wait.
  void measure(std::optional<Tab> tab, const auto& work) {
    auto outer = switch_to(std::move(tab));
    work();
    switch_to(std::move(outer));
  }
  const std::optional<Tab>& tab() const { return tab_; }
  Cost& cost() { return cost_; }
  void charge(const Tab& tab, const Cost& cost);

  std::size_t waiting() const { return deadlines_.size(); }
  std::optional<Time> next_due() const;
  void tick();
  void forget_the_idle();

 private:
  using Moment = std::chrono::sys_time<Microseconds>;
  enum Debt : std::uint8_t { for_work, for_storage };
  using Debts = std::array<Moment, 2>;  ///< When each will have been paid.

  struct Account {
    std::size_t places = 0;  ///< In each line.
    std::array<Microseconds, 2> bursts{};
    Debts debts{};
    std::map<std::string, Line> lines;
  };

  struct Line {
    Time opens() const;

    Account* account = nullptr;
    Duration beat{};  ///< Those who wait are woken only so often, and so share commits.
    int shares = 1;
    Debts debts{};
    std::size_t under_way = 0;
    bool is_queued = false;
    std::size_t round = 2;
    std::multimap<std::size_t, Signal> waiting;  ///< By round.
    /// By asker, who has one turn in each.
    std::unordered_map<std::size_t, std::size_t> last_rounds;
  };

  /// Null if the work is free at that level.
  Line* line_of(const Tab& tab, Level level);
  Async<> wait_in(Line& line, std::array<std::size_t, 2> askers, Time deadline);
  void owe(Line* line, Debt debt, Microseconds worth) const;
  std::optional<Tab> switch_to(std::optional<Tab> next);

  const HallSettings& settings_;
  const Time& now_;
  std::unordered_map<std::string, Account> accounts_;
  std::deque<Line*> queued_;  ///< The one that was served last comes last.
  std::multimap<Time, Signal> deadlines_;
  std::optional<Tab> tab_;
  Cost cost_;
  Microseconds since_{};
};

}  // namespace dicehall
