#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <vector>

#include <nats/nats.h>

#include "server/cluster/io/nats_server.hpp"

namespace dicehall::cluster {

/// `what` is for the log, and holds no password.
struct NatsFailure : std::runtime_error {
  NatsFailure(natsStatus code, const std::string& cause)
      : std::runtime_error(cause), status(code) {}

  natsStatus status;
};

/// A subject that a node must be able both to hear and to publish on.
struct NatsSubject {
  std::string name;
  /// Published to try the permission. Whoever hears it must come to no harm.
  std::string probe;
  /// Called on another thread. It never hears what its own session published.
  std::function<void(std::string bytes)> on_message;
};

/// One connection to one NATS server, until its first failure. Any call may wait for seconds, and
/// may throw NatsFailure.
class NatsSession {
 public:
  /// Connects and logs in.
  explicit NatsSession(const NatsServer& server);

  /// Subscribes, and makes sure that the server will carry a node's messages. The subjects must
  /// last until `close_library`.
  void join(std::vector<NatsSubject>& subjects);
  /// False if it is too large for the server.
  [[nodiscard]] bool publish(const std::string& subject, std::string_view bytes);
  void require_sound();
  /// The URLs, without a login, of the other servers that this one has told of.
  std::vector<std::string> neighbours() const;

  /// Waits for the library's threads, once no session is left.
  static void close_library();

 private:
  template <class T>
  using Handle = std::unique_ptr<T, void (*)(T*)>;

  void require_ok(natsStatus status);

  Handle<natsConnection> connection_{nullptr, natsConnection_Destroy};
  std::vector<Handle<natsSubscription>> subscriptions_;
};

}  // namespace dicehall::cluster
