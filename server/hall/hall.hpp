#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/hall/async/async_group.hpp"
#include "server/hall/async/signal.hpp"
#include "server/hall/interface/connection_handler.hpp"
#include "server/hall/interface/counts.hpp"
#include "server/hall/interface/fetch.hpp"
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
  void committed(const Committed& commit = {});
  void commit_failed();
  bool is_available() const;
  /// Whether everything has been committed and sent.
  bool is_settled() const;
  /// Prepares the store for a quick start. Call it last.
  void save_all();

  // For a hall that holds its tables by a lease.

  /// Makes a commit, if only to renew that. `change` runs inside it, on the journal's thread.
  Async<> settle_ownership(std::function<void()> change);
  /// After `commit_failed`: forgets every table and connection, and whatever was not committed.
  /// It gives the connections, from which it takes no more requests.
  std::vector<ConnectionId> start_afresh();
  /// Takes on the orders and the unfinished tables.
  void take_over(const Recovered& recovered);

  /// For `Store::read`, on a third thread.
  std::vector<Read> take_reads();

  /// The solver's work, for a fourth, one job at a time; then `job_done`.
  std::optional<Job> take_job();
  void job_done();
  void cut_job_short();

  /// Begins to serve an HTTP request, which has no session. After each part but the last it waits
  /// for `part_written`.
  void fetch(ConnectionId connection, Fetch request);
  void part_written(ConnectionId connection);
  /// Ends it where it waits, if it has not ended.
  void end_fetch(ConnectionId connection) { fetching_.erase(connection); }

  Counts counts() const;

 protected:
  Services& services() const { return *services_; }

 private:
  struct Fetching {
    Signal written;
    AsyncGroup serving;
  };

  std::unique_ptr<Services> services_;
  std::unordered_map<ConnectionId, Fetching> fetching_;
  Time next_forgetting_;
  Time last_commit_;
};

}  // namespace dicehall
