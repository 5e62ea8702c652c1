#pragma once

#include "server/hall/interface/connection_handler.hpp"

namespace dicehall::cluster {

/// What decides which node must serve a request.
struct Route {
  enum class Kind : std::uint8_t {
    none,  ///< Any node will do.
    table,
    rematch,  ///< Of `table`: the latest table of its evening.
    key,      ///< The table that `creator` opens with `key`.
    queue,
  };

  Kind kind = Kind::none;
  TableId table;
  PlayerId creator;
  std::string key;
};

/// A client's request, with what a gateway must know to pass it on.
struct RoutedRequest {
  std::string text;
  RequestId id;
  Route route;
  /// Whether it may go before earlier ones like it have been answered.
  bool overlaps = false;

  /// A bad request has no route, and so is refused by the client's own hall.
  static RoutedRequest read(std::string text, const ClientInfo& info, std::size_t max_depth);
};

}  // namespace dicehall::cluster
