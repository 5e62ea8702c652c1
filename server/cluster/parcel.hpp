#pragma once

#include "protocol/refusal.hpp"
#include "server/hall/reception.hpp"

namespace dicehall::cluster {

/// What decides which node must serve a request.
struct Subject {
  enum class Kind : std::uint8_t {
    none,  ///< Any node will do.
    table,
    rematch,  ///< Of `table`: the new table, if it has been opened.
    key,      ///< The table that `creator` opens with `key`.
    queue,
  };

  Kind kind = Kind::none;
  TableId table;
  PlayerId creator;
  std::string key;
};

/// A client's request, with what a gateway must know to pass it on.
struct Parcel {
  std::string text;
  RequestId id;
  Subject subject;
  /// Whether it may go before earlier ones like it have been answered.
  bool overlaps = false;
  std::optional<Seq> since;

  /// A bad request has no subject, and so is refused by the caller's own hall.
  static Parcel read(std::string_view text, const Caller& caller, std::size_t max_depth);
};

}  // namespace dicehall::cluster
