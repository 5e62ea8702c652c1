#include "server/hall/hall.hpp"

#include "server/hall/catch_up.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

/// An address that has guessed too often must not learn that its next guess was right.
void guard_secret_table(const Call& call, Room& room) {
  if (room.table.is_listed() || room.table.seat_of(call.player().id) ||
      room.table.awaits(call.player().id) || room.listener(call.session.id) != nullptr) {
    return;
  }
  call.hall.guesses.require(call.session.address, call.hall.now);
}

void serve(Call& call, std::string_view text) {
  Context& hall = call.hall;
  const Rate rate = hall.settings.request_rate();

  std::optional<JsonValue> message;
  try {
    message = JsonValue::parse(text, hall.settings.request_depth());
    call.id = read_request_id(*message);
  } catch (...) {
    call.session.requests.spend(rate, hall.now);
    throw;
  }
  call.session.requests.spend(rate, hall.now);
  if (hall.outbox.is_stalled() || hall.outbox.is_full()) {
    hall.outbox.send_unavailable(call.session.id, call.id);
    return;
  }
  if (call.session.is_operator) {
    administer(call, *message);
    return;
  }
  if (!call.session.player && is_request_type((*message)["type"].text()) &&
      (*message)["type"].text() != "hello") {
    throw Refusal(ErrorCode::hello_first, R"(first send {"type":"hello","name":"..."})");
  }
  std::visit(
      [&](const auto& request) {
        if constexpr (requires { request.table; }) {
          call.at_table(request, [](const Call& there, Room& room, const auto& asked) {
            guard_secret_table(there, room);
            handle(there, room, asked);
          });
        } else {
          handle(call, request);
        }
      },
      read_request(*message));
}

}  // namespace

Hall::Hall(const HallSettings& settings, Transport& transport, std::function<Bytes32()> random,
           const Recovered& recovered, Time now)
    : context_(std::make_unique<Context>(settings, transport, std::move(random), now)),
      next_sweep_(now),
      next_roll_call_(now) {
  context_->bans = {recovered.bans.begin(), recovered.bans.end()};
  for (const StoredTable& stored : recovered.live_tables) adopt(stored, recovered.from_backup);
  if (recovered.from_backup) context_->outbox.write(record::Rekeyed{});
}

Hall::~Hall() = default;

void Hall::set_time(Time now) {
  context_->now = now;
}

void Hall::connect(ConnectionId connection, Caller caller) {
  if (caller.player && !caller.is_visitor)
    context_->connections_by_player.emplace(caller.player->id, connection);
  context_->sessions.emplace(connection, Session{.id = connection,
                                                 .address = std::move(caller.address),
                                                 .is_operator = caller.is_operator,
                                                 .player = std::move(caller.player)});
}

bool Hall::receive(ConnectionId connection, std::string_view text) {
  Call call{*context_, context_->sessions.at(connection)};
  try {
    try {
      serve(call, text);
    } catch (const JsonError& error) {
      throw Refusal(error);
    }
  } catch (const Refusal& refusal) {
    if (is_available()) {
      call.refuse(refusal);
    } else {
      context_->outbox.refuse_at_once(connection, call.id, refusal);
    }
  }
  return !call.session.pause;
}

void Hall::drained(ConnectionId connection) {
  if (Session* session = context_->session(connection)) continue_catch_up(*context_, *session);
}

void Hall::disconnect(ConnectionId connection) {
  Session& session = context_->sessions.at(connection);
  while (!session.tables.empty()) stop_hearing(*context_, session, session.tables.back());
  if (session.player) context_->connections_by_player.erase({session.player->id, connection});
  context_->matchmaker.remove(connection);
  context_->sessions.erase(connection);
}

bool Hall::has_said_hello(ConnectionId connection) const {
  const Session* session = context_->session(connection);
  return session != nullptr && session->player;
}

std::optional<Time> Hall::next_due() const {
  if (!is_available()) return {};
  const Time due = std::min(next_sweep_, context_->rooms.next_due().value_or(next_sweep_));
  return context_->matchmaker.size() == 0 ? due : std::min(due, next_matching_);
}

void Hall::tick() {
  if (!is_available()) return;
  context_->rooms.tick();
  if (next_matching_ <= context_->now) {
    next_matching_ = context_->now + std::chrono::milliseconds(250);
    make_matches(*context_);
  }
  if (next_sweep_ <= context_->now) sweep();
}

/// Forgets what has grown old.
void Hall::sweep() {
  Context& hall = *context_;
  const Duration keep_for = hall.settings.keep_for;
  for (KeyedLimit* limit : {&hall.signups, &hall.guesses, &hall.chats, &hall.reviews})
    limit->forget_idle_keys(hall.now);
  next_sweep_ = hall.now + std::chrono::minutes(1);
  // In case the news of a ban went missing.
  if (hall.settings.shares_store) refresh_bans(hall);
  if (keep_for == Duration{}) return;
  next_sweep_ = std::min(next_sweep_, hall.now + keep_for / 4);

  if (next_roll_call_ <= hall.now) {
    next_roll_call_ = hall.now + keep_for / 4;
    for (auto& [id, session] : hall.sessions) {
      if (session.player) note_seen(hall, *session.player);
    }
    for (PlayerId& player : hall.rooms.directory().players()) {
      hall.outbox.write(record::PlayerSeen{std::move(player), hall.now});
    }
  }
  hall.outbox.read([cutoff = hall.now - keep_for](Store& store) { return store.expire(cutoff); },
                   [this](bool more) {
                     if (more) next_sweep_ = context_->now + std::chrono::milliseconds(10);
                   });
}

const Work* Hall::take_work() {
  return context_->outbox.take_work();
}

void Hall::committed() {
  if (context_->outbox.is_stalled()) context_->rooms.restart_clocks();
  context_->outbox.committed();
}

void Hall::commit_failed() {
  context_->outbox.failed();
}

bool Hall::is_available() const {
  return !context_->outbox.is_stalled() && !context_->outbox.is_full();
}

bool Hall::is_settled() const {
  return context_->outbox.is_empty();
}

void Hall::save_all() {
  context_->rooms.save_all();
}

std::optional<Job> Hall::take_job() {
  return context_->workshop.take_job();
}

void Hall::job_done() {
  context_->workshop.job_done();
}

void Hall::read_leaderboard(std::function<void(std::string)> done) {
  context_->outbox.read([](Store& store) { return store.leaderboard(leaderboard_length); },
                        [done = std::move(done)](const std::vector<Standing>& standings) {
                          JsonWriter json;
                          write_leaderboard(json.begin_message("leaderboard"), standings);
                          done(json.end_object().take());
                        });
}

void Hall::find_log(const std::string& address, TableId table,
                    std::function<void(std::variant<LogStart, Refusal>)> done) {
  Context& hall = *context_;
  const Room* room = hall.rooms.find(table);
  const bool listed = room != nullptr && room->table.is_listed();
  const auto start_of = [=, &hall](std::optional<StoredTable> stored) {
    try {
      if (!stored) refuse_unknown_table(hall, address, table);
      if (!listed) hall.guesses.require(address, hall.now);
      const Seq last = stored->last_seq;
      // With the count in it, a log that has lost its end does not pass for whole.
      stored->header.insert(stored->header.size() - 1, ",\"updates\":" + std::to_string(last));
      return std::variant<LogStart, Refusal>(LogStart{std::move(stored->header), last});
    } catch (const Refusal& refusal) {
      return std::variant<LogStart, Refusal>(refusal);
    }
  };
  hall.outbox.read([table](Store& store) { return store.find_table(table); },
                   [start_of, done = std::move(done)](std::optional<StoredTable> stored) {
                     done(start_of(std::move(stored)));
                   });
}

void Hall::read_log(TableId table, Seq after, Seq last,
                    std::function<void(std::vector<std::string>)> done) {
  const Seq page_end = std::min(last, after + updates_per_page);
  context_->outbox.read([=](Store& store) { return store.read_updates(table, after, page_end); },
                        std::move(done));
}

void Hall::adopt(const StoredTable& stored, bool from_backup) {
  Rooms& rooms = context_->rooms;
  Room& room = rooms.load(stored);
  // The secrets that a backup would use next may have been revealed since it was made.
  if (from_backup && !room.table.is_practice()) {
    rooms.publish_change(room, room.table.rekey(context_->random(), context_->now));
    rooms.save(room);
  }
}

void Hall::forget_tables() {
  context_->outbox.drop_writes();
  context_->rooms.clear();
}

void Hall::consult(std::function<void(Store&)> query, std::function<void()> done) {
  context_->outbox.read(
      [query = std::move(query)](Store& store) {
        query(store);
        return true;
      },
      [done = std::move(done)](bool /*ran*/) { done(); });
}

void Hall::restart_clocks() {
  context_->rooms.restart_clocks();
}

void Hall::hear(const Bulletin& bulletin) {
  act_on_bulletin(*context_, bulletin);
}

bool Hall::is_out_of_guesses(const Address& address) {
  return context_->guesses.is_used_up(address, context_->now);
}

void Hall::note_out_of_guesses(const Address& address) {
  context_->guesses.use_up(address, context_->now);
}

Census Hall::census() const {
  Census census = context_->outbox.census();
  census.unfinished_tables = context_->rooms.directory().table_count();
  census.tables_in_memory = context_->rooms.size();
  census.jobs_waiting = context_->workshop.backlog();
  census.players_waiting = context_->matchmaker.size();
  return census;
}

}  // namespace dicehall
