#pragma once

#include <deque>
#include <map>

#include "server/hall/hall.hpp"
#include "tests/support/support.hpp"

namespace dicehall {

/// A hall on a real store in memory, with a clock, a disk and connections that the test drives.
class TestHall : public testing::Test, public Transport {
 protected:
  struct Client {
    ConnectionId id{};
    std::string token;
  };

  /// What an HTTP request has been given so far.
  struct Page {
    std::string text;
    std::size_t parts = 0;
    bool is_whole = false;
    std::optional<ErrorCode> refusal;
  };

  TestHall();

  /// Starts from what is committed, as after a crash, and with `settings` as they are now.
  void restart(const std::function<void(Recovered&)>& alter = {});
  /// Commits and delivers until nothing is left to do.
  void settle();
  void fail_a_commit();
  /// Makes one commit, all of whose queries fail.
  void fail_queries();
  void advance(Duration time);
  /// The same, but whatever falls due meanwhile happens only at the end.
  void leap(Duration time);

  Client connect(const std::string& address = "here");
  Client connect_operator();
  Client hello(const std::string& name, const std::string& address = "here");
  Client come_back(const Client& before);
  void drop(const Client& client);

  /// In a request, `$` stands for `table`.
  void post(const Client& client, const std::string& request);
  /// Forgets what the client has heard, settles the request, and gives the first message after it.
  JsonValue ask(const Client& client, const std::string& request);
  /// The error code of the answer, or else its type.
  std::string outcome(const Client& client, const std::string& request);
  /// That of a `hello` with its token, on a new connection.
  std::string outcome_of_token(const Client& client) {
    return outcome(connect(), "{'type':'hello','token':'" + client.token + "'}");
  }
  /// Sets `table`.
  JsonValue create(const Client& client, const std::string& fields = "'game':'slop'");
  /// Takes what the client has heard.
  std::vector<JsonValue> heard(const Client& client);
  /// The same, but only counts the messages that have `part` in them.
  std::size_t take_count(const Client& client, std::string_view part);
  void stop_listening(const Client& client) { unheard_.insert(client.id); }
  /// Begins an HTTP request, about `table`.
  std::shared_ptr<Page> get(Fetch::Page kind, const std::string& address = "here");
  std::string log();

  void send(ConnectionId to, std::string_view text, Pace pace) override;
  void report_when_drained(ConnectionId connection) override { draining.push_back(connection); }
  void resume(ConnectionId /*connection*/) override {}
  void expel(ConnectionId connection, std::string_view /*reason*/) override {
    expelled.push_back(connection);
  }

  HallSettings settings;
  Time now{std::chrono::days(20'000)};
  std::unique_ptr<Store> store;
  std::unique_ptr<Hall> hall;
  std::string table;
  std::vector<ConnectionId> draining;
  std::vector<ConnectionId> expelled;
  bool readers_keep_up = true;
  /// What the hall is told of each commit, and of each read.
  Committed measured;
  Microseconds read_time{};
  std::size_t reads = 0;

 private:
  std::map<ConnectionId, std::vector<std::string>> inboxes_;
  std::set<ConnectionId> unheard_;
  std::vector<ConnectionId> writing_;
  std::uint64_t connections_ = 0;
  int starts_ = 0;
};

}  // namespace dicehall
