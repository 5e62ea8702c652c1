#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/hall/census.hpp"
#include "server/hall/reception.hpp"
#include "server/hall/settings.hpp"
#include "server/hall/workshop.hpp"

namespace dicehall {

struct Context;

/// The whole server but for its I/O. Requests, the time and the outcome of commits go in; work for
/// the journal and calls on the Transport come out. The same inputs give the same outputs.
class Hall final : public Reception {
 public:
  /// Throws StoreError if a recovered table cannot be restored.
  Hall(const HallSettings& settings, Transport& transport, std::function<Bytes32()> random,
       const Recovered& recovered, Time now);
  ~Hall() override;
  Hall(const Hall&) = delete;
  Hall& operator=(const Hall&) = delete;

  /// The time at which the calls that follow take place.
  void set_time(Time now);

  void connect(ConnectionId connection, Caller caller) override;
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

  /// Gives it as JSON.
  void read_leaderboard(std::function<void(std::string)> done);

  struct LogStart {
    std::string header;
    Seq last = 0;
  };

  /// A table's log is its header and then `read_log` again and again, up to `last`.
  void find_log(const std::string& address, TableId table,
                std::function<void(std::variant<LogStart, Refusal>)> done);
  void read_log(TableId table, Seq after, Seq last,
                std::function<void(std::vector<std::string>)> done);

  Census census() const;

  // For a hall that shares its store with others.

  /// A table arrives. Throws StoreError if it cannot be restored.
  void adopt(const StoredTable& stored, bool from_backup);
  /// All tables leave, with whatever was not committed. Only after `commit_failed`, and with no
  /// connections.
  void forget_tables();
  /// Runs `query` inside the next commit, on the journal's thread, and then `done` on this one.
  void consult(std::function<void(Store&)> query, std::function<void()> done);
  void restart_clocks();
  void hear(const Bulletin& bulletin);
  /// Wrong table ids are counted by one hall, but each must hide its private tables from the
  /// guesser.
  bool is_out_of_guesses(const Address& address);
  void note_out_of_guesses(const Address& address);

 private:
  void sweep();

  std::unique_ptr<Context> context_;
  Time next_matching_;
  Time next_sweep_;
  Time next_roll_call_;
};

}  // namespace dicehall
