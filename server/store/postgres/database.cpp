#include "server/store/postgres/database.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <libpq-fe.h>
#include <poll.h>
#include <spdlog/spdlog.h>

#include "common/crypto/crypto.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::postgres {
namespace {

std::string cause_of(const PGresult* failed) {
  const char* state = PQresultErrorField(failed, PG_DIAG_SQLSTATE);
  const char* cause = PQresultErrorField(failed, PG_DIAG_MESSAGE_PRIMARY);
  // A broken constraint is a fault of ours, which no retry can mend. Stopping loses nothing.
  if (state != nullptr && std::string_view(state).starts_with("23")) throw std::logic_error(cause);
  return cause != nullptr ? cause : PQresultErrorMessage(failed);
}

bool tells_of_damage(const PGresult* failed) {
  const char* state = PQresultErrorField(failed, PG_DIAG_SQLSTATE);
  return state != nullptr &&
         (state == std::string_view("XX001") || state == std::string_view("XX002"));
}

StoreError postgres_error(std::string_view cause) {
  // Only the first line: later ones may quote a row, with a table's dice key in it.
  return StoreError{"PostgreSQL: " + printable(cause.substr(0, cause.find('\n')))};
}

/// Gives a value in PostgreSQL's text form, or null.
struct AsText {
  using Text = std::optional<std::string>;

  Text operator()(sql::Value::Null /*null*/) const { return {}; }
  Text operator()(std::int64_t number) const { return std::to_string(number); }
  Text operator()(double number) const { return fmt::to_string(number); }
  Text operator()(std::string_view text) const { return std::string(text); }

  Text operator()(sql::Value::Blob blob) const {
    return "\\x" + to_hex({reinterpret_cast<const std::uint8_t*>(blob.data()), blob.size()});
  }

  Text operator()(const sql::Value::List& items) const {
    std::string array = "{";
    for (const sql::Value& item : items) {
      array += array.size() > 1 ? ",\"" : "\"";
      const std::string text = std::visit(*this, item.held).value();
      for (const char c : text) {
        if (c == '"' || c == '\\') array += '\\';
        array += c;
      }
      array += '"';
    }
    array += '}';
    return array;
  }
};

}  // namespace

class Database::Result final : public sql::Cursor {
 public:
  explicit Result(PGresult* result) : result_(result, PQclear) {}

  bool next() override { return ++row_ < PQntuples(result_.get()); }
  bool is_null(int column) const override { return PQgetisnull(result_.get(), row_, column) != 0; }
  bool boolean(int column) const override { return text(column) == "t"; }
  std::int64_t integer(int column) const override {
    return parse_integer(text(column)).value_or(0);
  }
  double real(int column) const override { return std::stod(text(column)); }
  std::string text(int column) const override { return PQgetvalue(result_.get(), row_, column); }

  std::string bytes(int column) const override {
    const char* escaped = PQgetvalue(result_.get(), row_, column);
    std::size_t length = 0;
    const std::unique_ptr<unsigned char, decltype(&PQfreemem)> bytes(
        PQunescapeBytea(reinterpret_cast<const unsigned char*>(escaped), &length), PQfreemem);
    return {reinterpret_cast<const char*>(bytes.get()), length};
  }

  std::int64_t rows_changed() const {
    return parse_integer(PQcmdTuples(result_.get())).value_or(0);
  }

 private:
  std::unique_ptr<PGresult, decltype(&PQclear)> result_;
  int row_ = -1;
};

Database::Database(const std::string& url) : url_(url) {
  PQconninfoOption* parsed = PQconninfoParse(url.c_str(), nullptr);
  if (parsed == nullptr)
    throw BadInput("--database is not a URL like postgres://USER:PASSWORD@HOST/NAME");
  PQconninfoFree(parsed);

  // The URL comes last, so that it can override the rest. The keepalives end a wait without limit
  // for a host that has died.
  const std::array<const char*, 8> names{"connect_timeout",
                                         "client_encoding",
                                         "target_session_attrs",
                                         "keepalives_idle",
                                         "keepalives_interval",
                                         "keepalives_count",
                                         "dbname",
                                         nullptr};
  const std::array<const char*, 8> values{"3", "UTF8", "read-write", "10",
                                          "5", "4",    url.c_str(),  nullptr};
  connection_.reset(PQconnectdbParams(names.data(), values.data(), 1));
  if (PQstatus(connection_.get()) != CONNECTION_OK) {
    // Each host that was tried has lines of its own.
    std::string causes = PQerrorMessage(connection_.get());
    if (causes.ends_with('\n')) causes.pop_back();
    std::ranges::replace(causes, '\n', ' ');
    std::erase(causes, '\t');
    fail(causes);
  }
  PQsetNoticeProcessor(
      connection_.get(), [](void* /*unused*/, const char* /*notice*/) {}, nullptr);
  require(PQsetnonblocking(connection_.get(), 1) == 0 &&
          PQenterPipelineMode(connection_.get()) == 1);
}

std::string Database::name() const {
  const PGconn* connection = connection_.get();
  return printable(
      fmt::format("{} at {}:{}", PQdb(connection), PQhost(connection), PQport(connection)));
}

/// The process that serves this statement, which is not kept prepared.
std::int64_t Database::backend() {
  awaited_.push_back(nullptr);
  require(PQsendQueryParams(connection_.get(), "SELECT pg_backend_pid()", 0, nullptr, nullptr,
                            nullptr, nullptr, 0) == 1);
  sql::Rows row(await_results());
  return row.next() ? row.integer(0) : 0;
}

void Database::require_own_session() {
  const std::int64_t own = backend();
  // A pool makes up the number that it tells its clients.
  if (own == PQbackendPID(connection_.get())) return;
  // It hands out the session that was freed last, or each in turn. So another client soon gets
  // ours, or we get another.
  bool is_shared = false;
  try {
    Database other(url_);
    for (int round = 0; round < 5 && !is_shared; ++round)
      is_shared = other.backend() == own || backend() != own || backend() != own;
  } catch (const StoreError&) {
    // It has no session to spare, so ours was not free.
    if (!is_open()) throw;
  }
  if (is_shared) {
    throw StoreError(
        "--database leads to a pool in transaction mode, which shares a session among its clients. "
        "Dicehall keeps locks and prepared statements in its session: connect directly, or set "
        "PgBouncer's pool_mode to session");
  }
}

void Database::wait_without_limit() {
  auto limits = query(
      "SELECT pg_backend_pid(), json_object_agg(name, setting) FROM pg_settings WHERE name IN"
      " ('statement_timeout', 'lock_timeout', 'idle_in_transaction_session_timeout',"
      "  'transaction_timeout')");
  limits.next();
  patience_ = Patience{limits.integer(0), limits.text(1)};
  send("SELECT set_config(key, '0', false) FROM json_each_text($1)", {patience_->lifted_limits});
  // Or the session of a program that was stopped would wait on, and keep its locks. Not every
  // PostgreSQL can do it.
  query(
      "DO $$ BEGIN SET client_connection_check_interval = 1000;"
      " EXCEPTION WHEN undefined_object OR invalid_parameter_value THEN END $$");
}

void Database::limit_waiting() {
  if (const auto ended = std::exchange(patience_, {}))
    query("SELECT set_config(key, value, false) FROM json_each_text($1)", {ended->lifted_limits});
}

void Database::send(const char* sql, const sql::Values& values) {
  const auto [statement, is_new] = statements_.try_emplace(sql, std::to_string(statements_named_));
  const char* name = statement->second.c_str();
  if (is_new) {
    ++statements_named_;
    awaited_.push_back(sql);
    require(PQsendPrepare(connection_.get(), name, sql, 0, nullptr) == 1);
  }
  awaited_.push_back(nullptr);
  std::vector<std::optional<std::string>> texts(values.size());
  std::vector<const char*> parameters(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    texts[i] = std::visit(AsText(), values[i].held);
    if (texts[i]) parameters[i] = texts[i]->c_str();
  }
  require(PQsendQueryPrepared(connection_.get(), name, static_cast<int>(parameters.size()),
                              parameters.data(), nullptr, nullptr, 0) == 1);
}

sql::Rows Database::query(const char* sql, const sql::Values& values) {
  send(sql, values);
  return sql::Rows(await_results());
}

std::int64_t Database::run(const char* sql, const sql::Values& values) {
  send(sql, values);
  return await_results()->rows_changed();
}

/// Gives the last.
std::unique_ptr<Database::Result> Database::await_results() {
  require(PQpipelineSync(connection_.get()) == 1);
  std::unique_ptr<Result> last;
  std::optional<std::string> failure;
  bool is_damage = false;
  while (true) {
    PGresult* result = next_result();
    auto owned = std::make_unique<Result>(result);
    const ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_PIPELINE_SYNC) break;
    if (status == PGRES_FATAL_ERROR && !failure) {
      failure = cause_of(result);
      is_damage = tells_of_damage(result);
    }
    if (awaited_.empty()) fail(failure.value_or("it has answered more than it was asked"));
    // What follows a failure is skipped, and so has not been prepared either.
    if (failure) statements_.erase(awaited_.front());
    awaited_.pop_front();
    last = std::move(owned);
  }
  if (is_damage) throw StoreDamage(postgres_error(*failure).what());
  if (failure) throw postgres_error(*failure);
  return last;
}

PGresult* Database::next_result() {
  while (true) {
    while (PQisBusy(connection_.get()) != 0) await_input();
    if (PGresult* result = PQgetResult(connection_.get())) return result;
    // A null ends each statement's results.
    require(PQstatus(connection_.get()) == CONNECTION_OK);
  }
}

/// Goes on sending meanwhile.
void Database::await_input() {
  constexpr int longest_silence_ms = 10'000;
  const int unsent = PQflush(connection_.get());
  require(unsent >= 0);
  pollfd socket{PQsocket(connection_.get()),
                static_cast<short>(unsent != 0 ? POLLIN | POLLOUT : POLLIN)};
  // Sending may have read the answer already.
  if (PQisBusy(connection_.get()) == 0) return;
  const auto began = std::chrono::steady_clock::now();
  for (int wait_ms = patience_ ? 2000 : longest_silence_ms; ::poll(&socket, 1, wait_ms) == 0;
       wait_ms = longest_silence_ms) {
    if (!patience_) fail("it does not answer");
    spdlog::warn("waiting for PostgreSQL for {} s: {}",
                 (std::chrono::steady_clock::now() - began) / std::chrono::seconds(1),
                 what_it_waits_for());
  }
  require(PQconsumeInput(connection_.get()) == 1);
}

std::string Database::what_it_waits_for() const try {
  auto blockers = Database(url_).query(
      "SELECT string_agg(format('process %s (%s)', pid, application_name), ', ')"
      " FROM pg_stat_activity WHERE pid = ANY (pg_blocking_pids($1))",
      {patience_->backend});
  blockers.next();
  return blockers.is_null(0) ? "it is at work on a long statement"
                             : "a lock is held by " + printable(blockers.text(0));
} catch (const StoreError& error) {
  return std::string("it cannot be asked why. ") + error.what();
}

void Database::require(bool success) {
  if (!success) fail(PQerrorMessage(connection_.get()));
}

void Database::fail(std::string_view cause) {
  const std::string kept(cause);
  connection_.reset();
  throw postgres_error(kept);
}

void Database::Finish::operator()(PGconn* connection) const {
  PQfinish(connection);
}

}  // namespace dicehall::postgres
