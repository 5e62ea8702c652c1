#include "server/net/driver.hpp"

namespace dicehall {
namespace {

/// The sockets speak straight to the hall.
class Standalone final : public Role {
 public:
  Standalone(Driver& driver, Store& store)
      : hall_(driver.hall_settings(), driver.connections(), random_bytes, store.recover(),
              monotonic_time()) {}

  Hall& hall() override { return hall_; }
  ConnectionHandler& connection_handler() override { return hall_; }
  Counts counts() const override { return hall_.counts(); }

  void stop() override {
    hall_.save_all();
    is_stopping_ = true;
  }

  bool has_stopped() const override { return is_stopping_ && hall_.is_settled(); }

 private:
  Hall hall_;
  bool is_stopping_ = false;
};

}  // namespace

MakeRole standalone(Store& store) {
  return [&store](Driver& driver) { return std::make_unique<Standalone>(driver, store); };
}

}  // namespace dicehall
