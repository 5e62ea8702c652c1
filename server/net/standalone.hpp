#pragma once

#include "server/net/driver.hpp"

namespace dicehall {

/// The sockets speak straight to the hall.
class Standalone : public Role {
 public:
  Standalone(Driver& driver, Store& store)
      : hall_(driver.hall_settings(), driver.connections(), random_bytes, store.recover(),
              monotonic_time()) {}

  Hall& hall() final { return hall_; }
  ConnectionHandler& connection_handler() final { return hall_; }
  Counts counts() const final { return hall_.counts(); }

  void stop() final {
    hall_.save_all();
    is_stopping_ = true;
  }

  bool has_stopped() const final { return is_stopping_ && hall_.is_settled(); }

 private:
  Hall hall_;
  bool is_stopping_ = false;
};

}  // namespace dicehall
