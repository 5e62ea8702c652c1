#include "server/net/routes.hpp"

#include <boost/url/parse.hpp>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "common/crypto/crypto.hpp"
#include "common/text/text.hpp"
#include "server/asyncapi/document.hpp"
#include "server/net/caching.hpp"
#include "server/net/credentials.hpp"
#include "server/net/log_throttle.hpp"

namespace dicehall {
namespace {

std::string parameter_in(const HttpRequest& request, const char* name, std::string_view otherwise) {
  if (const auto url = boost::urls::parse_origin_form(request.target())) {
    const auto parameters = url->params();
    if (const auto found = parameters.find(name); found != parameters.end()) return (*found).value;
  }
  return std::string(otherwise);
}

struct Route {
  std::string_view path;
  Fetch::Page page = Fetch::Page::not_the_halls;
  const char* parameter = "";
  std::string_view otherwise;
};

/// Each has its own line at the gate. Every other path shares one, with the page's files.
constexpr std::array routes{
    Route{"/healthz"},
    Route{"/readyz"},
    Route{"/metrics"},
    Route{"/v1/ws"},
    Route{"/v1/admin"},
    Route{"/v1/leaderboard", Fetch::Page::leaderboard, "game", default_game},
    Route{"/v1/tables/<table id>/log", Fetch::Page::log},
    Route{"/v1/tournaments/<table id>", Fetch::Page::tournament, "games_of"},
    Route{"/v1/tournaments/<table id>/standings.csv", Fetch::Page::standings_csv},
    Route{"/v1/tournaments/<table id>/games.csv", Fetch::Page::games_csv},
};

Task<> report_trouble(Responder& responder, std::string_view trouble) {
  return responder.send(http::status::service_unavailable,
                        fmt::format("unavailable: {}\n", trouble));
}

Task<> serve_games(const HttpRequest& request, Responder& responder, const HallSettings& settings,
                   const std::shared_ptr<const Shelf>& shelf) {
  static std::shared_ptr<const Shelf> latest;
  static std::string games;
  static std::string hash;
  if (latest != shelf) {
    games = message_text(settings.games_on(*shelf)) + "\n";
    hash = to_hex(sha256(games)).substr(0, 16);
    latest = shelf;
  }
  return send_unless_held(request, responder, hash, games, "application/json");
}

Task<> serve_asyncapi(Responder& responder, const std::shared_ptr<const Shelf>& shelf) {
  static std::pair<std::shared_ptr<const Shelf>, std::string> latest;
  if (latest.first != shelf) latest = {shelf, asyncapi::document(shelf->message())};
  return responder.send(http::status::ok, latest.second, "application/json");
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

http::status status_of(const JsonValue& answer) {
  const auto code = answer.find("code");
  if (!code) return http::status::ok;
  if (code->text() == "unavailable") return http::status::service_unavailable;
  if (code->text() == "damaged") return http::status::internal_server_error;
  return code->text().starts_with("no_such") ? http::status::not_found : http::status::bad_request;
}

}  // namespace

Fetch fetch_for(const Driver& driver, const Connection& connection, Connections::Port port,
                const HttpRequest& request) {
  std::string path(path_of(request));
  auto parts = split(path_of(request), "/");
  const auto table = parts.size() >= 3 ? TableId::parse(parts[2]) : std::nullopt;
  if (table) {
    parts[2] = "<table id>";  // No path can have a space.
    path = fmt::format("/{}", fmt::join(parts, "/"));
  }
  const auto* route = std::ranges::find(routes, path, &Route::path);
  if (route == routes.end()) return {connection.address(), "files"};

  const bool is_operator = is_from_operator(request, driver.settings());
  Fetch fetch{connection.address(), std::string(is_operator ? "operator" : route->path)};
  if (!is_a_read(request) || port == Connections::Port::operators) return fetch;
  fetch.page = route->page;
  fetch.table = table.value_or(TableId{});
  fetch.parameter = parameter_in(request, route->parameter, route->otherwise);
  const bool tells_of_players = fetch.page != Fetch::Page::not_the_halls ||
                                (path == "/metrics" && serves_operators(driver, port));
  if (tells_of_players && !is_operator)
    fetch.credentials = read_credentials(request[http::field::authorization]);
  return fetch;
}

Task<> serve_route(Driver& driver, Connections::Port port, const HttpRequest& request,
                   Responder& responder) {
  using enum http::status;
  const std::string_view path = path_of(request);
  if (path == "/healthz") return responder.send(ok, "ok\n");
  if (path == "/readyz") {
    const auto why_not = driver.unreadiness();
    return why_not ? report_trouble(responder, *why_not) : responder.send(ok, "ok\n");
  }
  if (path == "/metrics" && serves_operators(driver, port)) return serve_metrics(driver, responder);
  if (port == Connections::Port::operators) return serve_not_found(responder);
  const auto shelf = driver.hall_settings().shelf();
  if (path == "/v1/asyncapi.json") return serve_asyncapi(responder, shelf);
  if (path == "/v1/games") return serve_games(request, responder, driver.hall_settings(), shelf);
  if (const std::string* view = shelf->view_at(path.substr(path.find("/js/") + 1))) {
    responder.set(http::field::cache_control, "max-age=31536000, immutable");
    return responder.send(ok, *view, "text/javascript; charset=utf-8");
  }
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
  if (request.count(http::field::origin) != 0) {
    co_return co_await responder.send(http::status::forbidden,
                                      "Administration is closed to browsers.\n");
  }
  if (!is_from_operator(request, driver.settings())) {
    static LogThrottle warning;
    if (warning.is_due()) spdlog::warn("a wrong admin secret came from {}", connection.address());
    responder.set(http::field::www_authenticate, "Bearer");
    co_return co_await responder.send(http::status::unauthorized,
                                      "The admin secret is missing or wrong.\n");
  }
  if (driver.is_stopping()) co_return co_await report_trouble(responder, "stopping");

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
