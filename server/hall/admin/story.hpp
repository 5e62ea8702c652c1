#pragma once

#include <deque>

#include "server/hall/table/setup.hpp"

namespace dicehall::admin {

/// What has happened at a table, apart from the moves. It throws JsonError on a damaged log.
class Story {
 public:
  explicit Story(const StoredTable& stored);

  void add(const std::string& update);
  /// Into an open object.
  void write_fields(JsonWriter& json) const;

 private:
  struct Line {
    Seq seq = 0;
    std::optional<JsonValue> at;
    JsonValue event;
    std::optional<Occupant> about;  ///< If the event has only their seat.
    int times = 1;
  };

  struct Place {
    std::optional<Occupant> occupant;
    int actions = 0;
    int timeouts = 0;
    std::optional<Seq> timing_out_since;
  };

  void add_timeout(const JsonValue& update, Seat seat);
  void add_event(const JsonValue& update, const JsonValue& event);
  static void write_line(JsonWriter& json, const Line& line);

  JsonValue header_;
  std::optional<PlayerId> creator_;
  bool is_set_aside_;
  std::vector<Place> places_;
  std::deque<Line> lines_;
  std::size_t omitted_ = 0;
  std::string latest_;
};

}  // namespace dicehall::admin
