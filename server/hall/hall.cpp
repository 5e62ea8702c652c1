#include "server/hall/hall.hpp"

#include "server/hall/requests/entry.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

template <class T>
Async<> pass_on(Async<T> work, Hall::Done<T> done) {
  try {
    T result = co_await work;
    done(std::move(result));
  } catch (const Refusal& refusal) {
    done(refusal);
  }
}

Async<std::string> leaderboard_message(Outbox& outbox) {
  const auto standings = co_await outbox.query(&Queries::leaderboard, leaderboard_length);
  JsonWriter json;
  write_leaderboard(json.begin_message("leaderboard"), standings);
  co_return json.end_object().take();
}

Async<Hall::LogStart> start_of_log(Services& services, Address address, TableId table) {
  const Room* room = services.rooms.find(table);
  const bool is_listed = room != nullptr && room->table.is_listed();
  const auto stored = co_await services.outbox.query(&Queries::table, table);
  if (!stored) refuse_unknown_table(services.limiter, address, table);
  if (!is_listed) services.limiter.require_guesses_left(address);
  Hall::LogStart start{stored->header, stored->last_seq};
  // With the count in it, a log that has lost its end does not pass for whole.
  start.header.insert(start.header.size() - 1, ",\"updates\":" + std::to_string(start.last));
  co_return start;
}

}  // namespace

Hall::Hall(const HallSettings& settings, Transport& transport, std::function<Bytes32()> random,
           const Recovered& recovered, Time now, Peers& peers)
    : services_(std::make_unique<Services>(Environment{settings, std::move(random), now}, transport,
                                           peers)),
      next_sweep_(now),
      next_noting_of_players_(now) {
  services_->limiter.set_bans(recovered.bans);
  for (const StoredTable& stored : recovered.live_tables)
    services_->rooms.adopt(stored, recovered.from_backup);
  if (recovered.from_backup) services_->outbox.write(record::Rekeyed{});
}

Hall::~Hall() = default;

void Hall::set_time(Time now) {
  services_->environment.now = now;
}

void Hall::connect(ConnectionId connection, ClientInfo client) {
  services_->sessions.open(connection, std::move(client));
}

bool Hall::receive(ConnectionId connection, std::string_view text) {
  return Request(*services_, services_->sessions.at(connection)).serve([text](Request& request) {
    return dispatch(request, text);
  });
}

void Hall::drained(ConnectionId connection) {
  services_->sessions.drained(connection);
}

void Hall::disconnect(ConnectionId connection) {
  services_->rooms.unsubscribe_from_all(connection);
  services_->queue.remove(connection);
  services_->sessions.close(connection);
}

bool Hall::has_said_hello(ConnectionId connection) const {
  const Session* session = services_->sessions.find(connection);
  return session != nullptr && session->player();
}

std::optional<Time> Hall::next_due() const {
  if (!is_available()) return {};
  return std::min({next_sweep_, services_->rooms.next_due().value_or(next_sweep_),
                   services_->queue.next_due().value_or(next_sweep_)});
}

void Hall::tick() {
  if (!is_available()) return;
  services_->rooms.tick();
  services_->queue.tick();
  if (next_sweep_ <= services_->environment.now) sweep();
}

/// Forgets what has grown old.
void Hall::sweep() {
  const Time now = services_->environment.now;
  const Duration keep_for = services_->environment.settings.keep_for;
  services_->limiter.forget_the_idle();
  next_sweep_ = now + std::chrono::minutes(1);
  if (keep_for == Duration{}) return;
  next_sweep_ = std::min(next_sweep_, now + keep_for / 4);

  if (next_noting_of_players_ <= now) {
    next_noting_of_players_ = now + keep_for / 4;
    services_->sessions.note_all_seen();
    for (PlayerId& player : services_->rooms.index().players()) {
      services_->outbox.write(record::PlayerSeen{std::move(player), now});
    }
  }
  background_.add(expire(now - keep_for));
}

Async<> Hall::expire(Time cutoff) {
  try {
    const bool more = co_await services_->outbox.maintain(&Maintenance::expire, cutoff);
    if (more) next_sweep_ = services_->environment.now + std::chrono::milliseconds(10);
  } catch (const Refusal& /*left for the next sweep*/) {
  }
}

const Work* Hall::take_work() {
  return services_->outbox.take_work();
}

void Hall::committed() {
  if (services_->outbox.is_stalled()) services_->rooms.restart_clocks();
  services_->outbox.committed();
}

void Hall::commit_failed() {
  services_->outbox.failed();
}

bool Hall::is_available() const {
  return services_->outbox.is_available();
}

bool Hall::is_settled() const {
  return services_->outbox.is_empty();
}

void Hall::save_all() {
  services_->rooms.save_all();
}

std::optional<Job> Hall::take_job() {
  return services_->solver.take_job();
}

void Hall::job_done() {
  services_->solver.job_done();
}

void Hall::leaderboard(Done<std::string> done) {
  background_.add(pass_on(leaderboard_message(services_->outbox), std::move(done)));
}

void Hall::find_log(const Address& address, TableId table, Done<LogStart> done) {
  background_.add(pass_on(start_of_log(*services_, address, table), std::move(done)));
}

void Hall::log_page(TableId table, Seq after, Seq last, Done<std::vector<std::string>> done) {
  const Seq page_end = std::min(last, after + updates_per_page);
  background_.add(
      pass_on(services_->outbox.query(&Queries::updates, table, after, page_end), std::move(done)));
}

Counts Hall::counts() const {
  Counts counts = services_->outbox.counts();
  counts.unfinished_tables = services_->rooms.index().table_count();
  counts.tables_in_memory = services_->rooms.size();
  counts.jobs_waiting = services_->solver.backlog();
  counts.players_waiting = services_->queue.size();
  return counts;
}

}  // namespace dicehall
