#include "server/hall/hall.hpp"

#include "server/hall/requests/handlers.hpp"

namespace dicehall {

Hall::Hall(const HallSettings& settings, Transport& transport, std::function<Bytes32()> random,
           const Recovered& recovered, Time now, Peers& peers)
    : services_(std::make_unique<Services>(Environment{settings, std::move(random), now}, transport,
                                           peers)),
      last_commit_(now) {
  services_->expiry.begin_service(recovered.services);
  if (recovered.may_have_lost_updates) {
    settings.log(
        Severity::error,
        "some of the latest updates are on a damaged page. Unfinished tables go on from the "
        "last that can be read, with new dice; run `dicehall-server check`");
  }
  take_over(recovered);
  if (recovered.awaits_rekeying) services_->outbox.write(record::Rekeyed{});
}

Hall::~Hall() = default;

void Hall::set_time(Time now) {
  services_->environment.now = now;
}

void Hall::set_wall_clock(Time wall) {
  // Less is the time between reading one clock and the other.
  constexpr Duration least_step = std::chrono::milliseconds(500);
  Environment& environment = services_->environment;
  const Duration step = wall - environment.wall();
  if (std::chrono::abs(step) < least_step) return;
  environment.wall_offset += step;
  environment.settings.log(Severity::warning, "the system's clock has moved by " +
                                                  std::to_string(step.count() / 1000) +
                                                  " s; turn clocks and expiry do not follow it");
}

void Hall::connect(ConnectionId connection, ClientInfo client) {
  services_->sessions.open(connection, std::move(client));
}

bool Hall::receive(ConnectionId connection, std::string_view text) {
  Session& session = services_->sessions.at(connection);
  return services_->sessions.serve(session, dispatch(Request(*services_, session), text));
}

void Hall::drained(ConnectionId connection) {
  services_->sessions.drained(connection);
}

void Hall::disconnect(ConnectionId connection) {
  const Session* session = services_->sessions.find(connection);
  if (session == nullptr) return;  // See `start_afresh`.
  services_->gate.measure(Tab{session->address(), "leave"},
                          [&] { services_->rooms.unsubscribe_from_all(connection); });
  services_->queue.remove(connection);
  services_->sessions.close(connection);
}

Greeting Hall::greeting_of(ConnectionId connection) const {
  const Session* session = services_->sessions.find(connection);
  if (session == nullptr) return Greeting::none;
  if (session->player()) return Greeting::done;
  return session->is_being_served() ? Greeting::waiting : Greeting::none;
}

std::optional<Time> Hall::next_due() const {
  Time due = Time::max();
  const auto sooner = [&due](std::initializer_list<std::optional<Time>> parts) {
    for (const auto& part : parts) due = std::min(due, part.value_or(due));
  };
  sooner({services_->gate.next_due()});
  if (services_->outbox.keeps_up())
    sooner({next_forgetting_, services_->expiry.next_due(), services_->tidier.next_due()});
  if (is_available()) {
    sooner({services_->rooms.next_due(), services_->queue.next_due(),
            services_->broadcaster.next_due()});
  }
  return due != Time::max() ? std::optional(due) : std::nullopt;
}

void Hall::tick() {
  services_->gate.tick();
  if (is_available()) {
    services_->rooms.tick();
    services_->queue.tick();
    services_->broadcaster.tick();
  }
  if (!services_->outbox.keeps_up()) return;
  services_->expiry.tick();
  services_->tidier.tick();
  if (next_forgetting_ > services_->environment.now) return;
  next_forgetting_ = services_->environment.now + std::chrono::minutes(1);
  services_->limiter.forget_the_idle();
  services_->gate.forget_the_idle();
  services_->chronicle.tell_of_omissions();
}

const Work* Hall::take_work() {
  return services_->outbox.take_work();
}

void Hall::committed(const Committed& commit) {
  const Time now = services_->environment.now;
  const Duration since_the_last = now - std::exchange(last_commit_, now);
  if (services_->outbox.is_stalled() || services_->outbox.room_left() == RoomLeft::none)
    services_->rooms.note_outage(since_the_last);
  services_->outbox.committed(commit);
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

Async<> Hall::settle_ownership(std::function<void()> change) {
  return services_->outbox.settle_ownership(std::move(change));
}

std::vector<ConnectionId> Hall::start_afresh() {
  std::vector<ConnectionId> connections = services_->sessions.connections();
  for (const ConnectionId connection : connections) disconnect(connection);
  services_->outbox.drop_uncommitted();
  services_->rooms.clear();
  return connections;
}

void Hall::take_over(const Recovered& recovered) {
  services_->orders.replace_all(recovered.orders);
  services_->broadcaster.tell_notice();
  for (const StoredTable& stored : recovered.live_tables) services_->rooms.adopt(stored);
}

std::vector<Read> Hall::take_reads() {
  return services_->reader.take_reads();
}

std::optional<Job> Hall::take_job() {
  return services_->solver.take_job();
}

void Hall::job_done() {
  services_->solver.job_done();
}

void Hall::cut_job_short() {
  services_->solver.cut_short();
}

Counts Hall::counts() const {
  Counts counts = services_->outbox.counts();
  counts.unfinished_tables = services_->rooms.index().table_count();
  counts.tables_in_memory = services_->rooms.size();
  counts.tables_set_aside = services_->rooms.count_set_aside();
  counts.jobs_waiting = services_->solver.backlog();
  counts.waiting_at_the_gate = services_->gate.waiting();
  counts.players_waiting = services_->queue.size();
  return counts;
}

}  // namespace dicehall
