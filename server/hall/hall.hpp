#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/hall/async/async_group.hpp"
#include "server/hall/interface/connection_handler.hpp"
#include "server/hall/interface/counts.hpp"
#include "server/hall/interface/payer.hpp"
#include "server/hall/interface/peers.hpp"
#include "server/hall/interface/settings.hpp"
#include "server/hall/solver/solver_queue.hpp"
#include "server/store/store.hpp"

namespace dicehall {

struct Services;

/// The whole server but for its I/O. Requests, the time and the outcome of commits go in; work for
/// the journal and calls on the Transport come out. The same inputs give the same outputs.
class Hall : public ConnectionHandler {
 public:
  Hall(const HallSettings& settings, Transport& transport, std::function<Bytes32()> random,
       const Recovered& recovered, Time now, Peers& peers = Peers::none());
  ~Hall() override;
  Hall(const Hall&) = delete;
  Hall& operator=(const Hall&) = delete;

  /// The time at which the calls that follow take place, by a clock that is never set.
  void set_time(Time now);
  /// What the wall clock says at that time. It only decides what people are shown.
  void set_wall_clock(Time wall);

  void connect(ConnectionId connection, ClientInfo client) override;
  [[nodiscard]] bool receive(ConnectionId connection, std::string_view text) override;
  void drained(ConnectionId connection) override;
  void disconnect(ConnectionId connection) override;
  Greeting greeting_of(ConnectionId connection) const override;

  /// When `tick` has something to do. Tables wait while the store is failing or far behind.
  std::optional<Time> next_due() const;
  void tick();

  /// Work to commit, if any; then one of the other two. Work that failed is offered again.
  const Work* take_work();
  void committed();
  void commit_failed();
  bool is_available() const;
  /// Whether everything has been committed and sent.
  bool is_settled() const;
  /// Prepares the store for a quick start. Call it last.
  void save_all();

  /// Slow work for another thread, one job at a time; then `job_done`.
  std::optional<Job> take_job();
  void job_done();
  void cut_job_short();

  // For HTTP, which has no session.

  template <class T>
  using Done = std::function<void(std::variant<T, Refusal>)>;

  struct Credentials {
    std::optional<std::string> token;
    std::optional<std::string> password;
  };

  /// Says who is asking. A private hall refuses whoever has neither a token nor its password.
  void admit(const Address& address, Credentials credentials, Done<Payer> done);

  /// Gives it as JSON.
  void leaderboard(const Address& address, std::string game, Done<std::string> done);

  enum class TournamentPage : std::uint8_t { json, standings_csv, games_csv };
  void tournament_page(const Payer& asker, TableId table, TournamentPage page, std::string games_of,
                       Done<std::string> done);

  struct LogStart {
    std::string header;
    Seq last = 0;
  };

  /// A table's log is its header and then `log_page` again and again, up to `last`.
  void find_log(const Payer& asker, TableId table, Done<LogStart> done);
  void log_page(const Address& address, TableId table, Seq after, Seq last,
                Done<std::vector<std::string>> done);

  Counts counts() const;

 protected:
  Services& services() const { return *services_; }

 private:
  std::unique_ptr<Services> services_;
  AsyncGroup background_;
  Time next_forgetting_;
};

}  // namespace dicehall
