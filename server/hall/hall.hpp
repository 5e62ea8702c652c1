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
  /// Throws StoreError if a recovered table cannot be restored.
  Hall(const HallSettings& settings, Transport& transport, std::function<Bytes32()> random,
       const Recovered& recovered, Time now, Peers& peers = Peers::none());
  ~Hall() override;
  Hall(const Hall&) = delete;
  Hall& operator=(const Hall&) = delete;

  /// The time at which the calls that follow take place.
  void set_time(Time now);

  void connect(ConnectionId connection, ClientInfo client) override;
  [[nodiscard]] bool receive(ConnectionId connection, std::string_view text) override;
  void drained(ConnectionId connection) override;
  void disconnect(ConnectionId connection) override;
  bool has_said_hello(ConnectionId connection) const override;

  /// When `tick` has something to do. Nothing does while the store is failing or far behind.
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

  // For HTTP, which has no session.

  template <class T>
  using Done = std::function<void(std::variant<T, Refusal>)>;

  /// Gives it as JSON.
  void leaderboard(Done<std::string> done);

  struct LogStart {
    std::string header;
    Seq last = 0;
  };

  /// A table's log is its header and then `log_page` again and again, up to `last`.
  void find_log(const Address& address, TableId table, Done<LogStart> done);
  void log_page(TableId table, Seq after, Seq last, Done<std::vector<std::string>> done);

  Counts counts() const;

 protected:
  Services& services() const { return *services_; }

 private:
  void sweep();
  Async<> expire(Time cutoff);

  std::unique_ptr<Services> services_;
  AsyncGroup background_;
  Time next_sweep_;
  Time next_noting_of_players_;
};

}  // namespace dicehall
