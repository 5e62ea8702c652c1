#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "server/hall/hall.hpp"

namespace dicehall {

class Driver;

/// What a server is: a hall on its own, or one node of a cluster.
class Role {
 public:
  virtual ~Role() = default;

  virtual Hall& hall() = 0;
  /// Where the sockets' requests go.
  virtual ConnectionHandler& connection_handler() = 0;

  /// Passes on what has gathered between the sockets and the hall.
  virtual void pump() {}
  /// Called while the journal is idle, after the hall has been told.
  virtual void commit_ended(std::chrono::steady_clock::time_point /*began*/, bool /*succeeded*/) {}

  /// Why newcomers should go to another node, if they should.
  virtual std::optional<std::string_view> trouble() { return {}; }
  virtual Counts counts() const = 0;

  /// Leaves the tables ready for whoever serves them next.
  virtual void stop() = 0;
  /// Once it has, nothing more may be committed.
  virtual bool has_stopped() const = 0;
};

/// The driver has no hall yet when this is called.
using MakeRole = std::function<std::unique_ptr<Role>(Driver&)>;

/// The store must outlive the role.
MakeRole standalone(Store& store);

}  // namespace dicehall
