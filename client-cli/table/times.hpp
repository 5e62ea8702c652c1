#pragma once

#include <chrono>

#include "protocol/messages.hpp"

namespace dicehall::client {

// A message's `at` gives the time that is left, so the device's date plays no part.

using Deadline = std::chrono::steady_clock::time_point;

/// The server's clock, as its latest message showed it.
class ServerClock {
 public:
  explicit ServerClock(UnixMs at) : at_(at) {}

  Deadline local(UnixMs time) const;
  /// Such as "42 s" or "2 d 23 h".
  std::string left_until(UnixMs time) const;

 private:
  UnixMs at_;
  Deadline heard_ = std::chrono::steady_clock::now();
};

/// Such as "3 days" or "90 seconds".
std::string length_text(std::chrono::seconds length);
std::string time_left_text(Deadline deadline);
std::optional<Deadline> time_to_come(const message::Invited& invited);

/// When the server will close a table or a tournament that stands still.
class Closing {
 public:
  Closing() = default;
  explicit Closing(const message::Joined& joined);

  void follow(const message::Update& update);
  /// Such as "Closes on 30 January if nobody moves.", in local time; empty if it never does.
  std::string text(std::string_view condition = "if nobody moves") const;

 private:
  std::optional<std::chrono::system_clock::time_point> time_;
  std::chrono::milliseconds after_{};
};

}  // namespace dicehall::client
