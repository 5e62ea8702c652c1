#pragma once

#include "common/json/json_value.hpp"

namespace dicehall::client::slop {

inline std::string direction_text(const JsonValue& state) {
  return state["reversed"].boolean() ? "REVERSED (snakes up, ladders down)"
                                     : "normal (snakes down, ladders up)";
}

}  // namespace dicehall::client::slop
