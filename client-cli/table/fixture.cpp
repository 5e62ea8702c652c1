#include "client-cli/table/fixture.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "protocol/seat.hpp"

namespace dicehall::client {

Deadline local_deadline(const JsonValue& deadline, const JsonValue& at) {
  constexpr std::int64_t year_ms = 365LL * 24 * 3600 * 1000;
  const auto left = std::clamp<std::int64_t>(deadline.integer(0) - at.integer(0), 0, year_ms);
  return std::chrono::steady_clock::now() + std::chrono::milliseconds(left);
}

std::optional<Deadline> time_to_come(const JsonValue& message) {
  const auto come_by = message.find("come_by");
  return come_by ? std::optional(local_deadline(*come_by, message["at"])) : std::nullopt;
}

std::string time_left_text(Deadline deadline) {
  using namespace std::chrono;
  const auto left = ceil<seconds>(deadline - steady_clock::now());
  return fmt::format("{} s", std::max(left, seconds{0}).count());
}

Fixture::Fixture(const JsonValue& json)
    : tournament(printable(json["tournament"].text())),
      name(printable(json["name"].text())),
      round(json["round"].integer()) {
  for (const JsonValue& player : json["players"].items(max_seats))
    players.push_back(player["player"].text());
}

std::string Fixture::text() const {
  return fmt::format("round {} of {}", round, name);
}

std::string invitation_text(const JsonValue& invited) {
  const std::string by = printable(invited["by"].text());
  if (!invited.find("tournament")) return by + " invites you to a game";
  const auto come_by = time_to_come(invited);
  return fmt::format("{}: you play {}{}", by, printable(invited["against"].text()),
                     come_by ? ". Come within " + time_left_text(*come_by) + " or lose" : "");
}

}  // namespace dicehall::client
