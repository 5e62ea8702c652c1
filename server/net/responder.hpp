#pragma once

#include <sstream>

#include <boost/asio/write.hpp>
#include <boost/beast/http.hpp>
#include <fmt/format.h>

#include "server/net/sessions.hpp"

namespace dicehall {

namespace http = boost::beast::http;

/// The response to one request.
class Responder {
 public:
  Responder(Connection& connection, const HttpRequest& request, bool keeps_alive)
      : connection_(connection), method_(request.method()) {
    response_.version(request.version());
    response_.keep_alive(keeps_alive);
    response_.set(http::field::cache_control, "no-cache");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set("Referrer-Policy", "no-referrer");
  }

  void set(const auto& field, std::string_view value) { response_.set(field, value); }
  void add(http::field field, std::string_view value) { response_.insert(field, value); }

  Task<> send(http::status status, std::string body,
              std::string_view type = "text/plain; charset=utf-8") {
    response_.content_length(body.size());
    response_.set(http::field::content_type, type);
    if (!wants_body()) body.clear();
    is_whole_ = true;
    return write(head(status) + body);
  }

  Task<> send_not_modified() {
    response_.erase(http::field::content_encoding);
    is_whole_ = true;
    return write(head(http::status::not_modified));
  }

  /// A body that has only one part is sent with its length.
  Task<> send_part(std::string part, bool is_last, std::string_view type) {
    if (!has_begun() && is_last) return send(http::status::ok, std::move(part), type);
    std::string bytes;
    if (!has_begun()) {
      response_.chunked(response_.version() >= 11);
      // Without chunks, only the end of the connection ends the body.
      if (!response_.chunked()) response_.keep_alive(false);
      response_.set(http::field::content_type, type);
      bytes = head(http::status::ok);
    }
    is_whole_ = is_last || !wants_body();
    const bool is_chunked = response_.version() >= 11;
    if (wants_body()) {
      bytes += is_chunked
                   ? fmt::format("{:x}\r\n{}\r\n{}", part.size(), part, is_last ? "0\r\n\r\n" : "")
                   : part;
    }
    return write(std::move(bytes));
  }

  bool has_begun() const { return has_begun_; }
  bool is_whole() const { return is_whole_; }
  /// Whether another request may follow. A response that was cut short must end the connection.
  bool keeps_alive() const { return is_whole_ && response_.keep_alive(); }

 private:
  bool wants_body() const { return method_ != http::verb::head && method_ != http::verb::options; }

  std::string head(http::status status) {
    has_begun_ = true;
    response_.result(status);
    add_required_headers(response_);
    // Unlike HEAD, OPTIONS does not describe the body that GET would have.
    if (method_ == http::verb::options) response_.content_length(0);
    std::ostringstream text;
    text << response_.base();
    return text.str();
  }

  /// They count as unsent from this call on, though the Task begins only when it is awaited.
  Task<> write(std::string bytes) {
    connection_.set_unsent_http_bytes(bytes.size());
    return write_all(std::move(bytes));
  }

  Task<> write_all(std::string bytes) {
    connection_.note_activity();
    co_await asio::async_write(connection_.socket(), asio::buffer(bytes), use_task);
    connection_.set_unsent_http_bytes(0);
  }

  Connection& connection_;
  http::verb method_;
  http::response<http::empty_body> response_;
  bool has_begun_ = false;
  bool is_whole_ = false;
};

}  // namespace dicehall
