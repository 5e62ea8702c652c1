#pragma once

#include <map>

#include "server/activity/activity.hpp"
#include "server/hall/interface/settings.hpp"
#include "server/hall/limits/rate_limit.hpp"
#include "server/hall/outbox/outbox.hpp"

namespace dicehall {

/// Whether an event of an update is about the table and who is at it, and not about the game.
bool is_table_event(const JsonValue& event);

/// Logs the life of players, tables and tournaments, once it is durable. Each kind of event has a
/// rate of its own, so that a flood of one hides no other.
class Chronicle {
 public:
  Chronicle(const Environment& environment, Outbox& outbox)
      : environment_(environment), outbox_(outbox) {}

  /// `fields` are names and values in turn. None may be a secret.
  void note(const std::string& event, const auto&... fields) {
    if (auto json = begin(event)) {
      write_fields(*json, fields...);
      finish(*json);
    }
  }

  void note_opened(const Table& table);
  void note_opened(const tournaments::Tournament& tournament);
  /// For an update that is no action.
  void note_change(const Activity& activity, const std::string& update);
  void note_ended(const Table& table);
  void note_ended(const tournaments::Tournament& tournament);

  /// Logs how many events have been left out since the last call.
  void tell_of_omissions();

 private:
  struct Kind {
    LeakyBucket rate;
    std::size_t omitted = 0;
  };

  static void write_fields(JsonWriter& /*json*/) {}
  static void write_fields(JsonWriter& json, std::string_view name, const auto& value,
                           const auto&... rest) {
    write_fields(json.field(name, value), rest...);
  }

  /// Nothing, if that would be one too many.
  std::optional<JsonWriter> begin(const std::string& event);
  void finish(JsonWriter& json);

  const Environment& environment_;
  Outbox& outbox_;
  std::map<std::string, Kind> kinds_;
};

}  // namespace dicehall
