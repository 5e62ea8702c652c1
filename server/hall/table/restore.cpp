#include "server/hall/table/restore.hpp"

#include <fmt/format.h>

#include "server/hall/table/table.hpp"
#include "server/shelf/shelf.hpp"
#include "server/tournaments/tournament.hpp"

namespace dicehall {

std::unique_ptr<Activity> activity_from_header(const JsonValue& header, PlayerId creator,
                                               Time now) {
  Activity::read_version(header, "format", Activity::format);
  if (header["game"].text() == tournaments::Tournament::in_place_of_a_game)
    return tournaments::Tournament::from_header(header);
  return std::make_unique<Table>(TableSetup::read(header), std::move(creator), std::nullopt, now);
}

std::unique_ptr<Activity> restore_activity(const StoredTable& stored, Time now) try {
  if (stored.damage) throw StoreError(*stored.damage);
  const JsonValue snapshot = JsonValue::parse(stored.snapshot);
  auto activity =
      activity_from_header(JsonValue::parse(stored.first_line()), snapshot["creator"].text(), now);
  activity->restore(stored, snapshot, now);
  return activity;
} catch (const std::exception& fault) {
  throw StoreError(
      fmt::format("table {} cannot be restored: {}", stored.id.to_string(), fault.what()));
}

std::string public_header(const StoredTable& stored) {
  std::string text = stored.first_line();
  if (stored.ended) return text;
  const JsonValue header = JsonValue::parse(text);
  if (!header.find("practice_dice") || !game_of_log(header, header["game"].text()).cups)
    return text;
  JsonWriter json;
  json.begin_object();
  for (const auto& [name, value] : header.members()) {
    if (name != "practice_dice") json.field(name, value);
  }
  return json.end_object().take();
}

bool needs_last_update(const StoredTable& stored) try {
  return stored.ended && !JsonValue::parse_through(stored.snapshot, "creator").find("outcome");
} catch (const JsonError& /*which `restore_activity` reports*/) {
  return false;
}

std::optional<PlayerId> creator_of(const StoredTable& stored) try {
  return JsonValue::parse_through(stored.snapshot, "creator")["creator"].text();
} catch (const JsonError& /*which `restore_activity` reports*/) {
  return {};
}

Standstill standstill_of(const StoredTable& stored) try {
  const JsonValue head = JsonValue::parse_through(stored.snapshot, "creator");
  const bool is_brief = head.find("brief").has_value();
  if (!stored.later_updates.empty()) return {.is_brief = is_brief};
  const auto used = head.find("clock_used");
  return {Time(Duration(head["still_since"].integer(0))), is_brief,
          used ? std::optional(Duration(used->integer())) : std::nullopt};
} catch (const JsonError&) {
  return {};
}

}  // namespace dicehall
