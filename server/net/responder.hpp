#pragma once

#include <sstream>

#include <boost/asio/write.hpp>
#include <boost/beast/http.hpp>
#include <fmt/format.h>

#include "server/net/sessions.hpp"
#include "server/web/web_files.hpp"

namespace dicehall {

namespace http = boost::beast::http;

/// The one response on a connection. Nothing is kept alive: players use the WebSocket.
class Responder {
 public:
  Responder(Connection& connection, const HttpRequest& request)
      : connection_(connection), method_(request.method()) {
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
    if (wants_body()) co_await write(std::move(body));
  }

  /// False if no parts are wanted.
  Task<bool> begin_parts(std::string_view type) {
    response_.chunked(response_.version() >= 11);
    co_await send_head(http::status::ok, type);
    co_return wants_body();
  }

  /// An empty part is the last.
  Task<> send_part(std::string part) {
    if (response_.chunked()) part = fmt::format("{:x}\r\n{}\r\n", part.size(), part);
    co_await write(std::move(part));
  }

 private:
  bool wants_body() const { return method_ != http::verb::head && method_ != http::verb::options; }

  Task<> send_head(http::status status, std::string_view type) {
    response_.result(status);
    response_.set(http::field::content_type, type);
    // Unlike HEAD, OPTIONS does not describe the body that GET would have.
    if (method_ == http::verb::options) response_.content_length(0);
    std::ostringstream head;
    head << response_.base();
    co_await write(head.str());
  }

  Task<> write(std::string bytes) {
    connection_.note_activity();
    co_await asio::async_write(connection_.socket(), asio::buffer(bytes), use_task);
  }

  Connection& connection_;
  http::verb method_;
  http::response<http::empty_body> response_;
};

}  // namespace dicehall
