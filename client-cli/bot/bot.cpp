#include "client-cli/bot/bot.hpp"

#include <algorithm>
#include <csignal>
#include <iostream>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "client-cli/bot/bot_table.hpp"
#include "client-cli/bot/seeker.hpp"
#include "client-cli/bot/tournament_entry.hpp"
#include "client-cli/bot/trial_start.hpp"
#include "client-cli/plain/print.hpp"
#include "client-cli/session/state_file.hpp"
#include "common/files/text_file.hpp"

namespace dicehall::client {
namespace {

class Bot {
 public:
  Bot(Loop& loop, const Account& account, const BotPlan& plan, std::shared_ptr<Program> program)
      : loop_(loop),
        plan_(plan),
        adviser_(loop, std::move(program)),
        session_(loop, account),
        channel_(session_),
        seeker_(session_, plan,
                {.has_table = [this](TableId id) { return tables_.contains(id); },
                 .room = [this] { return room(); },
                 .is_idle = [this] { return is_idle(); },
                 .seated = [this](const message::Joined& joined) { sit_down(joined); }}) {
    channel_.on_online([this] {
      if (std::exchange(player_, session_.player()) != session_.player())
        print(fmt::format("{} is player {}\n", session_.name(), player_));
    });
    if (!plan.tournament.empty())
      entry_.emplace(session_, TableId::parse(plan.tournament).value(), plan.game,
                     [this] { go_on_or_stop(); });
    for (const int signal : {SIGINT, SIGTERM}) loop.on_signal(signal, [this] { stop(); });
  }

  void print_summary() const {
    if (entry_) std::cout << entry_->outcome();
    std::cout << score_.summary(failed_proofs());
    if (tables_.empty()) return;
    std::cout << fmt::format("Seats kept: {}. The clock plays them until the bot is back.\n",
                             tables_.size());
  }

  bool has_played() const { return score_.games() != 0 || !tables_.empty(); }

 private:
  std::int64_t room() const {
    return plan_.games.value_or(INT64_MAX) - score_.games() - std::ssize(tables_);
  }

  int failed_proofs() const {
    int count = failed_proofs_;
    for (const auto& [id, table] : tables_) count += table->failed_proofs();
    return count;
  }

  /// An opponent who never takes the seat must not keep the bot from the queue.
  bool is_idle() const {
    return std::ranges::none_of(tables_, [](const auto& at) { return at.second->has_started(); });
  }

  void sit_down(const message::Joined& joined) {
    const TableId id = joined.table;
    if (tables_.contains(id)) return;
    const auto ended = [this, id](const BotResult& result) {
      failed_proofs_ += tables_.at(id)->failed_proofs();
      tables_.erase(id);
      count(result);
    };
    tables_[id] = std::make_unique<BotTable>(
        session_, adviser_, joined,
        BotTable::Handlers{std::bind_front(&Bot::note_fault, this), ended});
    tables_[id]->changed();
  }

  void note_fault(const std::string& table, const std::string& text, bool is_given_up) {
    is_given_up_ = is_given_up_ || is_given_up;
    if (!std::exchange(has_shown_a_fault_, true))
      std::cerr << fmt::format("{}: the program loses this game: {}\n", table, text);
  }

  void count(const BotResult& result) {
    score_.add(result);
    // Stopping over a full disk would lose its other games. The exit status tells of it.
    std::cout << result.line() << std::flush;
    const auto reason = is_given_up_ ? "the program gives no answer" : score_.reason_to_stop();
    if (reason) throw std::runtime_error(*reason + ", so the bot stops");
    go_on_or_stop();
  }

  void go_on_or_stop() {
    const bool is_done = room() <= 0 || (entry_ && !entry_->outcome().empty());
    tables_.empty() && is_done ? stop() : seeker_.reconsider();
  }

  void stop() { loop_.stop(failed_proofs() != 0 ? EXIT_FAILURE : EXIT_SUCCESS); }

  Loop& loop_;
  const BotPlan& plan_;
  Adviser adviser_;
  Session session_;
  Channel channel_;
  Seeker seeker_;
  std::optional<TournamentEntry> entry_;
  std::map<TableId, std::unique_ptr<BotTable>> tables_;
  Score score_;
  int failed_proofs_ = 0;  ///< At the tables that have ended.
  std::string player_;
  bool has_shown_a_fault_ = false;
  bool is_given_up_ = false;
};

}  // namespace

int run_bot(const Account& account, const BotPlan& plan) {
  // Two would make each other's moves, and take each other's place in the queue.
  const StateLock lock(TokenFile(account.server, account.name).lock_file());
  if (lock.is_held_by_another()) {
    throw BadInput(fmt::format(
        "a bot named {} is running for this server already. Give this one another --name",
        account.name));
  }
  auto program = std::make_shared<Program>(plan.command, plan.times);
  start_on_trial(*program, plan);
  Loop loop;
  Bot bot(loop, account, plan, std::move(program));
  try {
    const int status = loop.run();
    bot.print_summary();
    return status;
  } catch (const std::exception&) {
    if (bot.has_played()) bot.print_summary();
    throw;
  }
}

}  // namespace dicehall::client
