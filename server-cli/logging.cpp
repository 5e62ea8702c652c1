#include "server-cli/logging.hpp"

#include <algorithm>
#include <cstdio>
#include <mutex>

#include <poll.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "server-cli/admin_text.hpp"

namespace dicehall {
namespace {

/// The logger whose messages are JSON objects.
constexpr const char* event_logger = "events";

/// The flag %* of a pattern: the message, which in JSON is followed by an event's fields.
class MessageFlag final : public spdlog::custom_flag_formatter {
 public:
  explicit MessageFlag(bool as_json) : as_json_(as_json) {}

  void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    std::string text(entry.payload.data(), entry.payload.size());
    std::string fields;
    if (entry.logger_name == event_logger) {
      fields = "," + text.substr(1, text.size() - 2);
      const JsonValue event = JsonValue::parse(text);
      text = event["event"].text() + fields_text(event, {"event"});
    }
    if (as_json_) text = JsonWriter().value(printable(text, SIZE_MAX)).take() + fields;
    line.append(text.data(), text.data() + text.size());
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<MessageFlag>(as_json_);
  }

 private:
  bool as_json_;
};

/// Standard error. While nobody reads it, lines are lost, since waiting would stop every game.
class ImpatientSink final : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& entry) override {
    pollfd output{STDERR_FILENO, POLLOUT, 0};
    if (poll(&output, 1, 0) == 0) {
      ++lost_;
      return;
    }
    spdlog::memory_buf_t lines;
    if (lost_ != 0) {
      const std::string loss = std::to_string(std::exchange(lost_, 0)) +
                               " lines of this log were lost, as nobody was reading it";
      formatter_->format({"", spdlog::level::warn, loss}, lines);
    }
    formatter_->format(entry, lines);
    static_cast<void>(std::fwrite(lines.data(), 1, lines.size(), stderr));
  }

  void flush_() override {}

  std::size_t lost_ = 0;
};

}  // namespace

void set_log_format(const std::string& name) {
  if (name != "text" && name != "json") throw BadInput("is neither text nor json");
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<MessageFlag>('*', name == "json")
      .set_pattern(name == "text"
                       ? "%Y-%m-%dT%H:%M:%S.%eZ %l %*"
                       : R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})");
  spdlog::set_formatter(std::move(formatter));
}

void set_log_level(const std::string& name) {
  const auto level = spdlog::level::from_str(name);
  if (level == spdlog::level::off && name != "off") {
    throw BadInput("is not one of debug, info, warn, error and off");
  }
  // Why the server could not start is always said.
  spdlog::set_level(std::min(level, spdlog::level::critical));
}

void log_line(Severity severity, const std::string& text) {
  constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  spdlog::log(levels.at(static_cast<std::size_t>(severity)), "{}", printable(text));
}

void log_event(const std::string& json) {
  spdlog::get(event_logger)->info("{}", json);
}

void log_error(const char* message) {
  spdlog::critical("{}", message);
}

void start_logging() {
  const auto sink = std::make_shared<ImpatientSink>();
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("dicehall", sink));
  spdlog::register_logger(std::make_shared<spdlog::logger>(event_logger, sink));
  set_log_format("text");
}

}  // namespace dicehall
