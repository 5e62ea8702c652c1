#include <algorithm>
#include <sstream>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/net/sessions.hpp"
#include "server/web/web_files.hpp"

namespace dicehall {
namespace {

namespace http = boost::beast::http;

/// The one response on a connection. Nothing is kept alive: players use the WebSocket.
class Responder {
 public:
  Responder(Connection& connection, const HttpRequest& request)
      : connection_(connection), head_only_(request.method() == http::verb::head) {
    response_.version(request.version());
    response_.keep_alive(false);
    response_.set(http::field::cache_control, "no-cache");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set("Content-Security-Policy", content_security_policy);
    response_.set("Referrer-Policy", "no-referrer");
  }

  void set(http::field field, std::string_view value) { response_.set(field, value); }

  Task<> send(http::status status, std::string body,
              std::string_view type = "text/plain; charset=utf-8") {
    response_.content_length(body.size());
    co_await send_head(status, type);
    if (!head_only_) co_await write(std::move(body));
  }

  /// False if no parts are wanted.
  Task<bool> begin_parts(std::string_view type) {
    response_.chunked(response_.version() >= 11);
    co_await send_head(http::status::ok, type);
    co_return !head_only_;
  }

  /// An empty part is the last.
  Task<> send_part(std::string part) {
    if (response_.chunked()) part = fmt::format("{:x}\r\n{}\r\n", part.size(), part);
    co_await write(std::move(part));
  }

 private:
  Task<> send_head(http::status status, std::string_view type) {
    response_.result(status);
    response_.set(http::field::content_type, type);
    std::ostringstream head;
    head << response_.base();
    co_await write(head.str());
  }

  Task<> write(std::string bytes) {
    connection_.note_activity();
    co_await asio::async_write(connection_.socket(), asio::buffer(bytes), use_task);
  }

  Connection& connection_;
  bool head_only_;
  http::response<http::empty_body> response_;
};

/// Calls `ask` with a callback, and waits for what the callback is given.
template <class Result, class Ask>
Task<Result> ask_hall(Connection& connection, Ask ask) {
  const auto result = std::make_shared<std::optional<Result>>();
  ask([result, waiting = connection.shared_from_this()](Result answer) {
    result->emplace(std::move(answer));
    waiting->resume();
  });
  co_await connection.pause();
  if (!*result) throw boost::system::system_error(asio::error::operation_aborted);
  co_return std::move(**result);
}

Task<> serve_log(Driver& driver, Connection& connection, Responder& responder, TableId table) {
  const auto found = co_await ask_hall<std::variant<Hall::LogStart, Refusal>>(
      connection, [&](auto done) { driver.hall().find_log(connection.address(), table, done); });
  if (const auto* refusal = std::get_if<Refusal>(&found)) {
    const bool limited = refusal->code() == ErrorCode::rate_limited;
    co_return co_await responder.send(
        limited ? http::status::too_many_requests : http::status::not_found,
        refusal->to_message({}) + "\n", "application/json");
  }
  const auto& log = std::get<Hall::LogStart>(found);
  const bool wanted = co_await responder.begin_parts("application/x-ndjson");
  if (!wanted) co_return;
  co_await responder.send_part(log.header + "\n");
  for (Seq sent = 0; sent < log.last;) {
    const auto updates = co_await ask_hall<std::vector<std::string>>(
        connection, [&](auto done) { driver.hall().read_log(table, sent, log.last, done); });
    // It has expired meanwhile. Without its last chunk, the client sees that it is cut short.
    if (updates.empty()) co_return;
    sent += std::ssize(updates);
    std::string lines;
    for (const std::string& update : updates) lines.append(update) += '\n';
    co_await responder.send_part(std::move(lines));
  }
  co_await responder.send_part("");
}

Task<> serve_leaderboard(Driver& driver, Connection& connection, Responder& responder) {
  const std::string json = co_await ask_hall<std::string>(
      connection, [&](auto done) { driver.hall().read_leaderboard(done); });
  co_await responder.send(http::status::ok, json + "\n", "application/json");
}

std::optional<TableId> table_in_log_path(std::string_view path) {
  const auto parts = split(path, "/");
  const bool matches =
      parts.size() == 4 && parts[0] == "v1" && parts[1] == "tables" && parts[3] == "log";
  return matches ? TableId::parse(parts[2]) : std::nullopt;
}

Task<> route(Driver& driver, Connection& connection, Responder& responder, std::string_view path) {
  using enum http::status;
  const bool ready = driver.hall().is_available() && !driver.is_stopping();
  const auto table = table_in_log_path(path);
  if (path == "/healthz" || (path == "/readyz" && ready)) return responder.send(ok, "ok\n");
  if (table && ready) return serve_log(driver, connection, responder, *table);
  if (path == "/v1/leaderboard" && ready) return serve_leaderboard(driver, connection, responder);
  if (table || path == "/v1/leaderboard" || path == "/readyz") {
    return responder.send(service_unavailable, driver.is_stopping()
                                                   ? "unavailable: stopping\n"
                                                   : "unavailable: cannot write to the store\n");
  }
  if (const WebFile* file = find_web_file(path)) {
    return responder.send(ok, std::string(file->bytes), file->content_type());
  }
  if (path == "/v1/ws") {
    responder.set(http::field::upgrade, "websocket");
    return responder.send(upgrade_required, "This address takes a WebSocket.\n");
  }
  return responder.send(not_found, "Not found. Dicehall's WebSocket is at /v1/ws.\n");
}

/// A page from elsewhere must not act in its visitor's name. Programs send no Origin.
bool is_origin_allowed(const HttpRequest& request, const NetSettings& settings) {
  if (request.count(http::field::origin) == 0) return true;
  const std::string origin = ascii_lowercase(request[http::field::origin]);
  const std::string host = ascii_lowercase(request[http::field::host]);
  return origin == "http://" + host || origin == "https://" + host ||
         std::ranges::any_of(settings.allowed_origins, [&](const std::string& allowed) {
           return allowed == "*" || ascii_lowercase(allowed) == origin;
         });
}

}  // namespace

Task<std::unique_ptr<HttpRequest>> serve_http(Driver& driver, Connection& connection,
                                              Connections::Admission admission) {
  using enum http::status;
  boost::beast::flat_buffer buffer;
  http::request_parser<http::empty_body> parser;
  const auto [error, length] = co_await http::async_read_header(connection.socket(), buffer, parser,
                                                                asio::as_tuple(use_task));
  auto request = std::make_unique<HttpRequest>(parser.release());
  const std::string_view target = request->target();
  const std::string_view path = target.substr(0, target.find('?'));
  Responder responder(connection, *request);

  if (error) {
    co_await responder.send(bad_request, "Bad request: " + error.message() + "\n");
  } else if (admission == Connections::Admission::too_many_from_address) {
    responder.set(http::field::retry_after, "5");
    co_await responder.send(too_many_requests, "Too many connections from your address.\n");
  } else if (admission == Connections::Admission::too_many_in_all && path != "/healthz") {
    responder.set(http::field::retry_after, "5");
    co_await responder.send(service_unavailable, "The server has too many connections.\n");
  } else if (request->method() != http::verb::get && request->method() != http::verb::head) {
    responder.set(http::field::allow, "GET, HEAD");
    co_await responder.send(method_not_allowed, "Only GET and HEAD are served.\n");
  } else if (path != "/v1/ws" || !boost::beast::websocket::is_upgrade(*request)) {
    co_await route(driver, connection, responder, path);
  } else if (!is_origin_allowed(*request, driver.settings())) {
    co_await responder.send(forbidden, "That origin is not allowed; see --allow-origin.\n");
  } else {
    co_return request;
  }
  co_return nullptr;
}

}  // namespace dicehall
