#pragma once

#include "client-cli/destination.hpp"

namespace dicehall::client {

/// The way to a table: one request and, if that is a `queue`, the wait for an opponent.
class Journey {
 public:
  /// `ended` gets `joined` or an `error`, once, and must not destroy the journey.
  Journey(Session& session, Destination destination, Session::Answered ended,
          std::function<void(const std::string&)> notice);
  /// Leaves the queue, if it is still in it.
  ~Journey();
  Journey(const Journey&) = delete;
  Journey& operator=(const Journey&) = delete;

  bool is_over() const { return over_; }

  /// The owner passes on what the Session tells it.
  void online();
  void receive(const JsonValue& message);

 private:
  void set_out();
  void end(const JsonValue& answer);

  Session& session_;
  Destination destination_;
  Session::Answered ended_;
  std::function<void(const std::string&)> notice_;
  std::int64_t request_ = 0;
  bool queued_ = false;
  bool over_ = false;
  std::vector<std::string> tables_before_;
};

}  // namespace dicehall::client
