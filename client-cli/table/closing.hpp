#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "common/json/json_value.hpp"

namespace dicehall::client {

/// When the server will close a table or a tournament that stands still.
class Closing {
 public:
  /// Takes each `joined` and `update`.
  void follow(const JsonValue& message);
  /// Such as "Closes on 30 January if nobody moves.", in local time; empty if it never does.
  std::string text(std::string_view condition = "if nobody moves") const;

 private:
  std::optional<std::chrono::system_clock::time_point> time_;
  std::chrono::milliseconds after_{};
};

}  // namespace dicehall::client
