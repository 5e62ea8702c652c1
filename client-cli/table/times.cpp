#include "client-cli/table/times.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "common/text/count_of.hpp"

namespace dicehall::client {
namespace {

std::chrono::milliseconds within_reason(std::int64_t ms) {
  using std::chrono::milliseconds;
  return std::clamp<milliseconds>(milliseconds(ms), milliseconds(0), std::chrono::years(100));
}

}  // namespace

Deadline ServerClock::local(UnixMs time) const {
  return heard_ + within_reason(time - at_);
}

std::string ServerClock::left_until(UnixMs time) const {
  return time_left_text(local(time));
}

std::string length_text(std::chrono::seconds length) {
  for (const auto& [unit, size] : {std::pair{"day", 86'400}, {"hour", 3600}, {"minute", 60}}) {
    if (length.count() % size == 0) return count_of(length.count() / size, unit);
  }
  return count_of(length.count(), "second");
}

std::string time_left_text(Deadline deadline) {
  using namespace std::chrono;
  const auto left = ceil<seconds>(deadline - steady_clock::now());
  if (const auto in_all = round<hours>(left).count(); left >= hours(1))
    return in_all < 24 ? fmt::format("{} h", in_all)
                       : fmt::format("{} d {} h", in_all / 24, in_all % 24);
  return fmt::format("{} s", std::max(left, seconds{0}).count());
}

std::optional<Deadline> time_to_come(const message::Invited& invited) {
  if (!invited.come_by || !invited.at) return {};
  return ServerClock(*invited.at).local(*invited.come_by);
}

Closing::Closing(const message::Joined& joined)
    : after_(within_reason(joined.closes_after_ms.value_or(0))) {
  if (joined.closes_at)
    time_ = std::chrono::system_clock::now() + within_reason(*joined.closes_at - joined.at);
}

void Closing::follow(const message::Update& update) {
  if (time_) time_ = std::chrono::system_clock::now() + after_;
  if (update.status == Status::over) time_.reset();
}

std::string Closing::text(std::string_view condition) const {
  if (!time_) return "";
  const std::tm local = fmt::localtime(std::chrono::system_clock::to_time_t(*time_));
  const bool is_soon = *time_ - std::chrono::system_clock::now() < std::chrono::days(2);
  return fmt::format("Closes on {} {:%B}{} {}.", local.tm_mday, local,
                     is_soon ? fmt::format(" at {:%H:%M}", local) : "", condition);
}

}  // namespace dicehall::client
