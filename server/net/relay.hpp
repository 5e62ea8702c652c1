#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "server/hall/census.hpp"
#include "server/hall/reception.hpp"

namespace dicehall {

class Driver;

/// In a cluster, what stands between the sockets and the hall.
class Relay {
 public:
  virtual ~Relay() = default;

  /// Takes the hall's place for the sockets, and the sockets' place for the hall.
  virtual Reception& reception() = 0;
  virtual Transport& transport() = 0;

  /// Passes on what has gathered.
  virtual void pump() = 0;
  /// Called while the journal is idle, after the hall has been told.
  virtual void commit_ended(std::chrono::steady_clock::time_point began, bool succeeded) = 0;

  /// Why newcomers should go to another node, if they should.
  virtual std::optional<std::string_view> trouble() const = 0;
  virtual void add_to(Census& census) const = 0;

  /// Hands the tables over. Once it has, nothing more may be committed.
  virtual void leave() = 0;
  virtual bool has_left() const = 0;
};

/// The driver has no hall yet when this is called.
using MakeRelay = std::function<std::unique_ptr<Relay>(Driver&)>;

}  // namespace dicehall
