#pragma once

#include "protocol/events.hpp"
#include "protocol/messages.hpp"

namespace dicehall {

/// An update, and a game's part of the common events, are written by hand. This throws a JsonError
/// if one has a field that is not declared, or lacks one that is.
inline void require_as_declared(const JsonValue& update) {
  const auto declared = read_as<message::Update>(update, Unknown::refused);
  for (const JsonValue& told : declared.events) {
    read_one_of<event::OfTable>(told, Unknown::refused);
    if (!declared.cause) read_one_of<event::OfTournament>(told, Unknown::refused);
  }
}

}  // namespace dicehall
