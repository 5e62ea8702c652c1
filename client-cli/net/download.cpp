#include "client-cli/net/download.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fmt/format.h>

#include "client-cli/net/dialled.hpp"
#include "client-cli/net/http_answer.hpp"
#include "common/files/numbered_lines.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

namespace http = boost::beast::http;

DownloadFailure refusal_in(const HttpResponse& response) {
  DownloadFailure failure{.status = response.result_int()};
  std::string words = gist_of(response);
  try {
    const JsonValue error = JsonValue::parse(response.body());
    words = error["message"].text();
    if (error["code"].is_text()) failure.error = error;
  } catch (const JsonError&) {
    // A proxy, or the server's front door, answers in plain words.
  }
  failure.reason = printable(fmt::format("the server answered HTTP {}: {}", failure.status, words));
  return failure;
}

std::chrono::milliseconds time_to_wait(const HttpResponse& response,
                                       const DownloadFailure& failure) {
  constexpr std::int64_t hour = 3600;
  const auto header = parse_integer(std::string(response[http::field::retry_after]));
  std::int64_t wait = 1000 * std::clamp<std::int64_t>(header.value_or(1), 0, hour);
  const auto asked = failure.error ? failure.error->find("retry_after_ms") : std::nullopt;
  if (asked && asked->is_integer()) wait = asked->integer();
  return std::chrono::milliseconds(std::clamp<std::int64_t>(wait, 100, 1000 * hour));
}

class Download final : public Dialled {
 public:
  Download(Loop& loop, const Source& source, const std::string& target, DownloadHandlers handlers)
      : Dialled(loop, source.server),
        loop_(loop),
        source_(source),
        handlers_(std::move(handlers)),
        target_(target),
        request_(http::verb::get, source.server.hall_path() + target, 11) {
    request_.set(http::field::host, source.server.authority());
    if (!source.token.empty()) {
      request_.set(http::field::authorization, "Bearer " + source.token);
    } else if (!source.password.empty()) {
      request_.set(http::field::authorization, basic_credentials(":" + source.password));
    }
    parser_.body_limit(UINT64_MAX);
    buffer_.reserve(64 << 10);
  }

 private:
  void connected() override {
    http::async_write(socket(), request_,
                      unless_failed([this](std::size_t /*length*/) { read(); }));
  }

  /// A server may hold work back for 30 seconds.
  void read() {
    end_unless_within(std::chrono::seconds(45));
    http::async_read_some(socket(), buffer_, parser_, unless_failed([this](std::size_t /*length*/) {
                            take_lines();
                            parser_.is_done() || problem_ ? end({}) : read();
                          }));
  }

  void take_lines() try {
    std::string& body = parser_.get().body();
    std::size_t taken = 0;
    for (std::size_t end = 0; is_ok() && (end = body.find('\n', taken)) != std::string::npos;
         taken = end + 1) {
      handlers_.line(std::string_view(body).substr(taken, end - taken));
    }
    if (body.erase(0, taken).size() > NumberedLines::max_line_mebibytes << 20U)
      throw std::runtime_error("the answer has a line that is too long");
    if (is_ok() && parser_.is_done() && !body.empty())
      throw std::runtime_error("the answer was cut short");
  } catch (const std::runtime_error& error) {
    problem_ = error.what();
  }

  bool is_ok() const {
    return parser_.get().result() == http::status::ok && !is_web_page(parser_.get());
  }

  std::optional<DownloadFailure> failure(SocketError error) {
    if (!parser_.is_header_done()) return {{printable(describe(error))}};
    if (!is_ok()) return refusal_in(parser_.get());
    if (error) problem_ = "the answer was cut short: " + describe(error);
    if (!problem_) return {};
    return {{printable(*problem_), parser_.get().result_int()}};
  }

  void ended(SocketError error) override {
    const auto failed = failure(error);
    if (!failed || !handlers_.waiting || (failed->status != 429 && failed->status != 503)) {
      handlers_.ended(failed);
      return;
    }
    handlers_.waiting(failed->reason);
    loop_.after(time_to_wait(parser_.get(), *failed),
                [&loop = loop_, source = source_, target = target_, handlers = handlers_] {
                  download(loop, source, target, handlers);
                });
  }

  Loop& loop_;
  Source source_;
  DownloadHandlers handlers_;
  std::string target_;
  http::request<http::empty_body> request_;
  boost::beast::flat_buffer buffer_;
  http::response_parser<http::string_body> parser_;
  std::optional<std::string> problem_;
};

}  // namespace

void download(Loop& loop, const Source& source, const std::string& target,
              DownloadHandlers handlers) {
  std::make_shared<Download>(loop, source, target, std::move(handlers))->dial();
}

void download_log(Loop& loop, const Source& source, const std::string& table,
                  DownloadHandlers handlers) {
  const auto updates_left = std::make_shared<std::optional<std::int64_t>>();
  handlers.line = [updates_left, line = std::move(handlers.line)](std::string_view text) {
    *updates_left =
        *updates_left ? **updates_left - 1 : JsonValue::parse(text)["updates"].integer(0);
    line(text);
  };
  handlers.ended = [updates_left, ended = std::move(handlers.ended)](const auto& failure) {
    ended(failure || *updates_left == 0 ? failure : DownloadFailure{"the log was cut short", 200});
  };
  download(loop, source, "/v1/tables/" + table + "/log", std::move(handlers));
}

void download_leaderboard(Loop& loop, const Source& source, const std::string& game,
                          DownloadHandlers handlers) {
  const std::string name = boost::urls::encode(printable(game), boost::urls::unreserved_chars);
  download(loop, source, "/v1/leaderboard" + (name.empty() ? "" : "?game=" + name),
           std::move(handlers));
}

}  // namespace dicehall::client
