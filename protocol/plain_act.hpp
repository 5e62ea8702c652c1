#pragma once

#include "protocol/requests.hpp"
#include "protocol/wire.hpp"

namespace dicehall {

/// An `act` as nearly all are sent: with no arguments, and only words and counts for values. It is
/// read straight from its text, since building a document would be a quarter of the action.
struct PlainAct {
  RequestId id;
  request::Act act;

  /// Nothing for any other text, which is for `read_request` to take or to refuse.
  static std::optional<PlainAct> read(std::string_view text);
};

}  // namespace dicehall
