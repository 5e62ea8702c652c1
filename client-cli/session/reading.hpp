#pragma once

#include <stdexcept>

#include "protocol/messages.hpp"

namespace dicehall::client {

/// Parses what a server has sent, and makes every text in it safe to print. All that the client
/// shows of a server's comes through here.
JsonValue parse_printable(std::string_view text);

/// Ignores the fields and words that only a later server knows.
template <class Message>
Message read_message(const JsonValue& json) {
  try {
    return read_as<Message>(json);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string("the server's message cannot be read: ") + error.what());
  }
}

template <Typed Message>
bool is(const JsonValue& message_or_event) {
  return message_or_event["type"].text() == Message::type;
}

/// With the JSON that it was read from, for the checkers of proofs.
struct Update : message::Update {
  static Update read(const JsonValue& json) { return {read_as<message::Update>(json), json}; }

  JsonValue json;
};

}  // namespace dicehall::client
