#pragma once

#include "client-cli/session/channel.hpp"
#include "client-cli/table/remark.hpp"

namespace dicehall::client {

/// Whoever follows a table or a tournament. No call may destroy the caller.
class Audience {
 public:
  virtual ~Audience() = default;

  virtual void tell(const Remark& remark) = 0;
  /// Each new one, once and in order.
  virtual void hear(const message::Update& /*update*/) {}
  /// What is shown, or whether an answer is awaited, may have changed.
  virtual void changed() = 0;

  /// For a channel whose refusals and changes the audience is to hear of.
  Channel::Handlers channel_handlers() {
    return {[this](const message::Error& error) { tell(Remark::of_refusal(error)); },
            [this] { changed(); }};
  }
};

}  // namespace dicehall::client
