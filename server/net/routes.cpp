#include "server/net/routes.hpp"

#include <boost/url/parse.hpp>
#include <spdlog/spdlog.h>

#include "common/crypto/crypto.hpp"
#include "common/text/text.hpp"
#include "server/games/asyncapi.hpp"
#include "server/games/built_in_catalog.hpp"
#include "server/net/caching.hpp"
#include "server/net/credentials.hpp"
#include "server/net/log_throttle.hpp"

namespace dicehall {
namespace {

/// Calls `ask` with a `Hall::Done`, and waits for what that is given.
template <class T, class Ask>
Task<std::variant<T, Refusal>> ask_hall(Connection& connection, Ask ask) {
  const auto result = std::make_shared<std::optional<std::variant<T, Refusal>>>();
  ask([result, waiting = connection.shared_from_this()](std::variant<T, Refusal> answer) {
    result->emplace(std::move(answer));
    waiting->resume();
  });
  if (!*result) co_await connection.pause();
  if (!*result) throw boost::system::system_error(asio::error::operation_aborted);
  co_return std::move(**result);
}

Task<> serve_refusal(Responder& responder, const Refusal& refusal) {
  using enum http::status;
  const ErrorCode code = refusal.code();
  return responder.send(code == ErrorCode::rate_limited   ? too_many_requests
                        : code == ErrorCode::unavailable  ? service_unavailable
                        : code == ErrorCode::bad_password ? unauthorized
                        : code == ErrorCode::banned       ? forbidden
                        : code == ErrorCode::damaged      ? internal_server_error
                                                          : not_found,
                        refusal.to_message({}) + "\n", "application/json");
}

Task<> serve_log(Driver& driver, Connection& connection, Responder& responder, const Payer& asker,
                 TableId table) {
  const auto found = co_await ask_hall<Hall::LogStart>(
      connection, [&](auto done) { driver.hall().find_log(asker, table, done); });
  if (const auto* refusal = std::get_if<Refusal>(&found))
    co_return co_await serve_refusal(responder, *refusal);
  const auto& log = std::get<Hall::LogStart>(found);
  const bool wanted = co_await responder.begin_parts("application/x-ndjson");
  if (!wanted) co_return;
  co_await responder.send_part(log.header + "\n");
  for (Seq sent = 0; sent < log.last;) {
    const auto page = co_await ask_hall<std::vector<std::string>>(connection, [&](auto done) {
      driver.hall().log_page(connection.address(), table, sent, log.last, done);
    });
    const auto* updates = std::get_if<std::vector<std::string>>(&page);
    // It is damaged, or has expired. Without its last chunk, the client sees that it is cut short.
    if (updates == nullptr) co_return;
    sent += std::ssize(*updates);
    std::string lines;
    for (const std::string& update : *updates) lines.append(update) += '\n';
    co_await responder.send_part(std::move(lines));
  }
  co_await responder.send_part("");
}

Task<> serve_leaderboard(Driver& driver, Connection& connection, Responder& responder,
                         std::string game) {
  const auto found = co_await ask_hall<std::string>(
      connection, [&](auto done) { driver.hall().leaderboard(connection.address(), game, done); });
  if (const auto* refusal = std::get_if<Refusal>(&found))
    co_return co_await serve_refusal(responder, *refusal);
  co_await responder.send(http::status::ok, std::get<std::string>(found) + "\n",
                          "application/json");
}

std::string parameter_in(const HttpRequest& request, const char* name, std::string_view otherwise) {
  if (const auto url = boost::urls::parse_origin_form(request.target())) {
    const auto parameters = url->params();
    if (const auto found = parameters.find(name); found != parameters.end()) return (*found).value;
  }
  return std::string(otherwise);
}

struct TournamentPath {
  TableId table;
  Hall::TournamentPage page;

  static std::optional<TournamentPath> read(std::string_view path) {
    using enum Hall::TournamentPage;
    const auto parts = split(path, "/");
    if (parts.size() < 3 || parts.size() > 4 || parts[0] != "v1" || parts[1] != "tournaments")
      return {};
    const auto table = TableId::parse(parts[2]);
    if (!table) return {};
    if (parts.size() == 3) return {{*table, json}};
    if (parts[3] == "standings.csv") return {{*table, standings_csv}};
    if (parts[3] == "games.csv") return {{*table, games_csv}};
    return {};
  }
};

Task<> serve_tournament(Driver& driver, Connection& connection, Responder& responder,
                        const Payer& asker, TournamentPath path, std::string games_of) {
  auto found = co_await ask_hall<std::string>(connection, [&](auto done) {
    driver.hall().tournament_page(asker, path.table, path.page, games_of, done);
  });
  if (const auto* refusal = std::get_if<Refusal>(&found))
    co_return co_await serve_refusal(responder, *refusal);
  const char* type =
      path.page == Hall::TournamentPage::json ? "application/json" : "text/csv; charset=utf-8";
  co_await responder.send(http::status::ok, std::move(std::get<std::string>(found)), type);
}

std::optional<TableId> table_in_log_path(std::string_view path) {
  const auto parts = split(path, "/");
  const bool matches =
      parts.size() == 4 && parts[0] == "v1" && parts[1] == "tables" && parts[3] == "log";
  return matches ? TableId::parse(parts[2]) : std::nullopt;
}

Task<> report_trouble(Responder& responder, std::string_view trouble) {
  return responder.send(http::status::service_unavailable,
                        fmt::format("unavailable: {}\n", trouble));
}

Task<> serve_games(const HttpRequest& request, Responder& responder) {
  static const std::string games = R"({"type":"games",)" + built_in_catalog_fields() + "}\n";
  static const std::string hash = to_hex(sha256(games)).substr(0, 16);
  return send_unless_held(request, responder, hash, games, "application/json");
}

Task<> serve_metrics(Driver& driver, Responder& responder) {
  return responder.send(http::status::ok, driver.metrics_page(),
                        "text/plain; version=0.0.4; charset=utf-8");
}

Task<> serve_not_found(Responder& responder) {
  // It may be a file of another version, which another node has.
  responder.set(http::field::cache_control, "no-store");
  return responder.send(http::status::not_found, "Not found. Dicehall's WebSocket is at /v1/ws.\n");
}

bool is_from_operator(const HttpRequest& request, const NetSettings& settings) {
  return !settings.admin_secret.empty() &&
         equal_secrets(request[http::field::authorization], "Bearer " + settings.admin_secret);
}

/// What tells of the hall's players, and so is not for outsiders if it is private.
Task<> serve_to_members(Driver& driver, Connection& connection, const HttpRequest& request,
                        Responder& responder) {
  const std::string_view path = path_of(request);
  const auto credentials = read_credentials(request[http::field::authorization]);
  const bool is_operator = is_from_operator(request, driver.settings());
  // The metrics are most wanted when the store is failing.
  const bool needs_store = path != "/metrics" || (credentials.token && !is_operator);
  if (const auto trouble = driver.trouble(); trouble && needs_store)
    co_return co_await report_trouble(responder, *trouble);

  std::variant<Payer, Refusal> admitted = Payer{connection.address()};
  const auto admit = [&](auto done) {
    driver.hall().admit(connection.address(), credentials, done);
  };
  if (!is_operator) admitted = co_await ask_hall<Payer>(connection, admit);
  if (const auto* refusal = std::get_if<Refusal>(&admitted)) {
    // A browser meets `Basic` with a prompt, which is wrong for the page's own requests.
    if (refusal->code() == ErrorCode::bad_password)
      responder.set(http::field::www_authenticate,
                    credentials.token ? "Bearer" : R"(Basic realm="Dicehall", charset="UTF-8")");
    co_return co_await serve_refusal(responder, *refusal);
  }
  const Payer& asker = std::get<Payer>(admitted);
  if (const auto table = table_in_log_path(path)) {
    co_await serve_log(driver, connection, responder, asker, *table);
  } else if (const auto page = TournamentPath::read(path)) {
    co_await serve_tournament(driver, connection, responder, asker, *page,
                              parameter_in(request, "games_of", ""));
  } else if (path == "/v1/leaderboard") {
    co_await serve_leaderboard(driver, connection, responder,
                               parameter_in(request, "game", default_game));
  } else {
    co_await serve_metrics(driver, responder);
  }
}

http::status status_of(const JsonValue& answer) {
  const auto code = answer.find("code");
  if (!code) return http::status::ok;
  if (code->text() == "unavailable") return http::status::service_unavailable;
  if (code->text() == "damaged") return http::status::internal_server_error;
  return code->text().starts_with("no_such") ? http::status::not_found : http::status::bad_request;
}

}  // namespace

Task<> serve_route(Driver& driver, Connection& connection, Connections::Port port,
                   const HttpRequest& request, Responder& responder) {
  using enum http::status;
  const std::string_view path = path_of(request);
  if (path == "/healthz") return responder.send(ok, "ok\n");
  if (path == "/readyz") {
    const auto why_not = driver.unreadiness();
    return why_not ? report_trouble(responder, *why_not) : responder.send(ok, "ok\n");
  }
  if (port == Connections::Port::operators)
    return path == "/metrics" ? serve_metrics(driver, responder) : serve_not_found(responder);
  if ((path == "/metrics" && serves_operators(driver, port)) || path == "/v1/leaderboard" ||
      table_in_log_path(path) || TournamentPath::read(path)) {
    return serve_to_members(driver, connection, request, responder);
  }
  if (path == "/v1/asyncapi.json")
    return responder.send(ok, asyncapi_document(), "application/json");
  if (path == "/v1/games") return serve_games(request, responder);
  if (const WebFile* file = find_web_file(path)) return serve_web_file(request, responder, *file);
  if (const WebFile* file = find_versioned_file(path)) {
    responder.set(http::field::cache_control, "max-age=31536000, immutable");
    return serve_web_file(request, responder, *file);
  }
  if (path == "/v1/ws")
    return responder.send(upgrade_required, "This address takes a WebSocket.\n");
  return serve_not_found(responder);
}

Task<> serve_admin(Driver& driver, Connection& connection, const HttpRequest& request,
                   Responder& responder) {
  if (driver.settings().admin_secret.empty()) {
    co_return co_await responder.send(http::status::not_found,
                                      "Administration is off: the server has no --admin-secret.\n");
  }
  if (!is_from_operator(request, driver.settings())) {
    static LogThrottle warning;
    if (warning.is_due()) spdlog::warn("a wrong admin secret came from {}", connection.address());
    responder.set(http::field::www_authenticate, "Bearer");
    co_return co_await responder.send(http::status::unauthorized,
                                      "The admin secret is missing or wrong.\n");
  }
  if (const auto trouble = driver.trouble()) co_return co_await report_trouble(responder, *trouble);

  spdlog::info("admin request from {}: {}", connection.address(), printable(request.body()));
  connection.note_activity();
  driver.connection_handler().connect(connection.id(),
                                      {.address = connection.address(), .is_operator = true});
  static_cast<void>(driver.connection_handler().receive(connection.id(), request.body()));
  const std::string answer = co_await connection.http_answer();
  driver.connection_handler().disconnect(connection.id());
  if (answer.empty()) co_return;
  co_await responder.send(status_of(JsonValue::parse(answer)), answer + "\n", "application/json");
}

}  // namespace dicehall
