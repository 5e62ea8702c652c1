#include "server/cluster/io/nats_connection.hpp"

#include <climits>
#include <list>
#include <stdexcept>

#include <nats/nats.h>

namespace dicehall::cluster {
namespace {

void require_ok(natsStatus status) {
  if (status != NATS_OK)
    throw std::runtime_error(std::string("cannot use --nats: ") + natsStatus_GetText(status));
}

void pass_on(natsConnection* /*connection*/, natsSubscription* /*subscription*/, natsMsg* message,
             void* on_message) {
  std::string bytes(natsMsg_GetData(message), natsMsg_GetDataLength(message));
  natsMsg_Destroy(message);
  (*static_cast<NatsConnection::OnMessage*>(on_message))(std::move(bytes));
}

}  // namespace

struct NatsConnection::Handles {
  natsOptions* options = nullptr;
  natsConnection* connection = nullptr;
  std::vector<natsSubscription*> subscriptions;
  std::list<OnMessage> callbacks;

  ~Handles() {
    for (natsSubscription* subscription : subscriptions) natsSubscription_Destroy(subscription);
    natsConnection_Destroy(connection);
    natsOptions_Destroy(options);
    // The library's threads must end before the callbacks do.
    nats_CloseAndWait(0);
  }
};

NatsConnection::NatsConnection(const std::vector<std::string>& urls)
    : handles_(std::make_unique<Handles>()) {
  std::vector<const char*> servers;
  servers.reserve(urls.size());
  for (const std::string& url : urls) servers.push_back(url.c_str());
  require_ok(natsOptions_Create(&handles_->options));
  natsOptions* options = handles_->options;
  for (const natsStatus status : {
           natsOptions_SetServers(options, servers.data(), static_cast<int>(servers.size())),
           natsOptions_SetNoEcho(options, true),
           natsOptions_SetMaxReconnect(options, INT_MAX),
           natsOptions_SetReconnectWait(options, 200),
           natsOptions_SetPingInterval(options, 1000),
           // Messages are gathered already, and the game thread must not wait long for a stuck
           // socket.
           natsOptions_SetSendAsap(options, true),
           natsOptions_SetWriteDeadline(options, 200),
           // The library would print these. A message that it drops shows as a gap.
           natsOptions_SetErrorHandler(
               options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr),
       }) {
    require_ok(status);
  }
  require_ok(natsConnection_Connect(&handles_->connection, options));
}

NatsConnection::~NatsConnection() = default;

void NatsConnection::subscribe(const std::string& subject, OnMessage on_message) {
  require_ok(natsConnection_Subscribe(&handles_->subscriptions.emplace_back(), handles_->connection,
                                      subject.c_str(), pass_on,
                                      &handles_->callbacks.emplace_back(std::move(on_message))));
  require_ok(natsConnection_Flush(handles_->connection));
}

void NatsConnection::publish(const std::string& subject, std::string_view bytes) {
  if (!is_connected()) return;
  natsConnection_Publish(handles_->connection, subject.c_str(), bytes.data(),
                         static_cast<int>(bytes.size()));
}

bool NatsConnection::is_connected() const {
  return natsConnection_Status(handles_->connection) == NATS_CONN_STATUS_CONNECTED;
}

}  // namespace dicehall::cluster
