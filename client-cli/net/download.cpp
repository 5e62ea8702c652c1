#include "client-cli/net/download.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <fmt/format.h>

#include "client-cli/net/dialled.hpp"
#include "common/files/numbered_lines.hpp"
#include "common/json/json_value.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

namespace http = boost::beast::http;

template <class Socket>
class LogDownload final : public Dialled<Socket> {
 public:
  LogDownload(Loop& loop, const ServerAddress& server, const std::string& table,
              LogHandlers handlers)
      : Dialled<Socket>(loop, server),
        handlers_(std::move(handlers)),
        request_(http::verb::get, "/v1/tables/" + table + "/log", 11) {
    request_.set(http::field::host, server.authority());
    parser_.body_limit(UINT64_MAX);
    buffer_.reserve(64 << 10);
  }

 private:
  void connected() override {
    http::async_write(this->socket(), request_,
                      this->unless_failed([this](std::size_t /*length*/) { read(); }));
  }

  void read() {
    this->end_unless_within(std::chrono::seconds(30));
    http::async_read_some(this->socket(), buffer_, parser_,
                          this->unless_failed([this](std::size_t /*length*/) {
                            take_lines();
                            parser_.is_done() || failure_ ? this->end({}) : read();
                          }));
  }

  void take_lines() try {
    std::string& body = parser_.get().body();
    if (parser_.get().result() != http::status::ok) {
      if (body.empty() && !parser_.is_done()) return;
      throw std::runtime_error(fmt::format("the server answered HTTP {}: {}",
                                           parser_.get().result_int(),
                                           boost::trim_copy(body.substr(0, 100))));
    }
    const std::size_t whole = body.rfind('\n') + 1;
    for (const std::string_view line : split(std::string_view(body).substr(0, whole), "\n")) {
      lines_left_ =
          (lines_left_ ? *lines_left_ : JsonValue::parse(line)["updates"].integer(0) + 1) - 1;
      handlers_.line(line);
    }
    if (body.erase(0, whole).size() > NumberedLines::max_line_mebibytes << 20U)
      throw std::runtime_error("the log has a line that is too long");
  } catch (const std::runtime_error& error) {
    failure_ = printable(error.what());
  }

  void ended(SocketError error) override {
    if (error) failure_ = printable(this->describe(error));
    if (!failure_ && lines_left_ != 0) failure_ = "the log was cut short";
    handlers_.ended(failure_);
  }

  LogHandlers handlers_;
  http::request<http::empty_body> request_;
  boost::beast::flat_buffer buffer_;
  http::response_parser<http::string_body> parser_;
  std::optional<std::int64_t> lines_left_;  ///< By the first line's count.
  std::optional<std::string> failure_;
};

}  // namespace

void download_log(Loop& loop, const ServerAddress& server, const std::string& table,
                  LogHandlers handlers) {
  if (server.secure) {
    std::make_shared<LogDownload<SecureSocket>>(loop, server, table, std::move(handlers))->dial();
  } else {
    std::make_shared<LogDownload<PlainSocket>>(loop, server, table, std::move(handlers))->dial();
  }
}

}  // namespace dicehall::client
