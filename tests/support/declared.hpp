#pragma once

#include "protocol/events.hpp"
#include "protocol/messages.hpp"

namespace dicehall {

/// An update, and a game's part of the common events, are written by hand. This throws a JsonError
/// if one has a field that is not declared, or lacks one that is.
inline void require_as_declared(const JsonValue& update) {
  using Event = boost::mp11::mp_append<event::OfTable, event::OfTournament>;
  for (const JsonValue& told : read_as<message::Update>(update, Unknown::refused).events)
    read_one_of<Event>(told, Unknown::refused);
}

}  // namespace dicehall
