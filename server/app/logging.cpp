#include <algorithm>

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "common/files/text_file.hpp"
#include "common/json/json_writer.hpp"
#include "common/text/text.hpp"
#include "server/app/commands.hpp"

namespace dicehall {
namespace {

/// The flag %* of a pattern: the message as a JSON string.
class JsonMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    const std::string json =
        JsonWriter()
            .value(printable({entry.payload.data(), entry.payload.size()}, SIZE_MAX))
            .take();
    line.append(json.data(), json.data() + json.size());
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<JsonMessage>();
  }
};

void set_log_format(const std::string& name) {
  if (name != "text" && name != "json") throw BadInput("is neither text nor json");
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<JsonMessage>('*').set_pattern(
      name == "text" ? "%Y-%m-%dT%H:%M:%S.%eZ %l %v"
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

}  // namespace

void log_line(Severity severity, const std::string& text) {
  constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  spdlog::log(levels.at(static_cast<std::size_t>(severity)), "{}", printable(text));
}

void log_error(const char* message) {
  spdlog::critical("{}", message);
}

void declare_logging(const Command& flags) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("dicehall"));
  set_log_format("text");
  flags.option("--log-level", "LEVEL", "debug, info, warn, error or off [info]", set_log_level);
  flags.option("--log-format", "FORMAT", "text or json [text]", set_log_format);
}

}  // namespace dicehall
