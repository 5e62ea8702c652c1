#include "client-cli/table/closing.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace dicehall::client {
namespace {

std::chrono::milliseconds within_reason(std::int64_t ms) {
  using std::chrono::milliseconds;
  return std::clamp<milliseconds>(milliseconds(ms), milliseconds(0), std::chrono::years(100));
}

}  // namespace

void Closing::follow(const JsonValue& message) {
  const auto now = std::chrono::system_clock::now();
  if (message["type"].text() == "update") {
    if (time_) time_ = now + after_;
    if (message["status"].text() == "over") time_.reset();
  } else if (const auto closes_at = message.find("closes_at")) {
    time_ = now + within_reason(closes_at->integer(0) - message["at"].integer(0));
    after_ = within_reason(message["closes_after_ms"].integer());
  } else {
    time_.reset();
  }
}

std::string Closing::text(std::string_view condition) const {
  if (!time_) return "";
  const std::tm local = fmt::localtime(std::chrono::system_clock::to_time_t(*time_));
  const bool is_soon = *time_ - std::chrono::system_clock::now() < std::chrono::days(2);
  return fmt::format("Closes on {} {:%B}{} {}.", local.tm_mday, local,
                     is_soon ? fmt::format(" at {:%H:%M}", local) : "", condition);
}

}  // namespace dicehall::client
