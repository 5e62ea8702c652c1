#pragma once

#include "server/net/responder.hpp"

namespace dicehall {

/// Takes a request through the hall's gate, and writes the page that the hall gives. For one that
/// is not the hall's, it calls `answer` when its turn has come.
Task<> serve_in_turn(Driver& driver, Connection& connection, Responder& responder, Fetch fetch,
                     std::function<Task<>()> answer);

}  // namespace dicehall
