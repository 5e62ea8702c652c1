#include "server/cluster/io/nats_session.hpp"

#include <filesystem>
#include <future>
#include <span>

#include <fmt/format.h>
#include <openssl/ssl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/json/json_writer.hpp"
#include "common/text/text.hpp"

namespace dicehall::cluster {
namespace {

constexpr std::int64_t patience_ms = 2000;
/// Twice what a tunnel gathers into one packet.
constexpr std::int64_t least_max_payload = 512L * 1024;

/// Names the host that the certificate will be checked for (SNI). For an IP address there is none.
void name_the_host(const SSL* observed, int event, int /*value*/) {
  if (event != SSL_CB_HANDSHAKE_START) return;
  SSL* ssl = const_cast<SSL*>(observed);
  if (char* host = X509_VERIFY_PARAM_get0_host(SSL_get0_param(ssl), 0))
    SSL_ctrl(ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, host);
}

/// It must come before OpenSSL's first use.
[[gnu::constructor]] void prepare_openssl() {
  // At exit libnats frees OpenSSL's list of compression methods, and OpenSSL would free it again.
  OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
  // libnats 3.4 sends no SNI, and keeps its context to itself. OpenSSL shows us each new one.
  const auto on_new_context = [](void* context, void*, CRYPTO_EX_DATA*, int, long, void*) {
    SSL_CTX_set_info_callback(static_cast<SSL_CTX*>(context), name_the_host);
  };
  SSL_CTX_get_ex_new_index(0, nullptr, on_new_context, nullptr, nullptr);
}

/// libnats puts a login between the quotation marks of its JSON as it is.
std::string json_escaped(std::string_view text) {
  const std::string quoted = JsonWriter().value(text).take();
  return quoted.substr(1, quoted.size() - 2);
}

/// For a call that this thread has just made.
void require_set_up(natsStatus status) {
  if (status == NATS_OK) return;
  // The details of other failures may quote the URL.
  const bool is_discreet =
      status == NATS_SSL_ERROR || status == NATS_CONNECTION_AUTH_FAILED || status == NATS_ERR;
  const char* details = is_discreet ? nats_GetLastError(nullptr) : nullptr;
  throw NatsFailure(status, printable(details != nullptr ? details : natsStatus_GetText(status)));
}

void configure(natsOptions* options, const NatsServer& server) {
  const char* url = server.address.c_str();
  const std::string user = json_escaped(server.user);
  for (const natsStatus status : {
           natsOptions_SetServers(options, &url, 1),
           server.password.empty() ? natsOptions_SetToken(options, user.c_str())
                                   : natsOptions_SetUserInfo(options, user.c_str(),
                                                             json_escaped(server.password).c_str()),
           natsOptions_SetNoEcho(options, true),
           // The library would give up after two refused logins, and never say why it failed.
           natsOptions_SetAllowReconnect(options, false),
           natsOptions_SetTimeout(options, patience_ms + 200),
           natsOptions_SetWriteDeadline(options, patience_ms),
           natsOptions_SetPingInterval(options, 1000),
           // Messages are gathered already.
           natsOptions_SetSendAsap(options, true),
           // The library would print these. `require_sound` finds them.
           natsOptions_SetErrorHandler(
               options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr),
       }) {
    require_set_up(status);
  }
  if (!server.tls) return;
  require_set_up(natsOptions_SetSecure(options, true));
  require_set_up(natsOptions_SetExpectedHostname(options, server.host.c_str()));
  if (!server.ca_file.empty() &&
      natsOptions_LoadCATrustedCertificates(options, server.ca_file.c_str()) != NATS_OK)
    throw NatsFailure(NATS_SSL_ERROR, "--nats-ca is not a readable file of PEM certificates");
}

/// libnats asks for this on its sockets, and nothing else in the server does.
bool has_linger_option(int descriptor) {
  linger option{};
  socklen_t size = sizeof(option);
  return ::getsockopt(descriptor, SOL_SOCKET, SO_LINGER, &option, &size) == 0 &&
         option.l_onoff != 0;
}

/// libnats 3.4 keeps no deadline in the TLS handshake, and spins past it while it awaits the answer
/// to a login. Only the end of its socket frees it, and it does not say which socket that is.
void shut_down_the_librarys_socket() {
  std::error_code left_for_next_time;
  for (const auto& entry : std::filesystem::directory_iterator("/dev/fd", left_for_next_time)) {
    const auto number = static_cast<int>(parse_integer(entry.path().filename().string()).value());
    if (!has_linger_option(number)) continue;
    // The number may pass to a client's socket at any moment. A copy cannot.
    const int copy = ::dup(number);
    if (copy < 0) continue;
    if (has_linger_option(copy)) ::shutdown(copy, SHUT_RDWR);
    ::close(copy);
  }
}

void pass_on(natsConnection* /*connection*/, natsSubscription* /*subscription*/, natsMsg* message,
             void* subject) {
  std::string bytes(natsMsg_GetData(message), natsMsg_GetDataLength(message));
  natsMsg_Destroy(message);
  static_cast<NatsSubject*>(subject)->on_message(std::move(bytes));
}

}  // namespace

NatsSession::NatsSession(const NatsServer& server) {
  std::future<void> connecting = std::async(std::launch::async, [&] {
    natsOptions* created = nullptr;
    require_set_up(natsOptions_Create(&created));
    const Handle<natsOptions> options(created, natsOptions_Destroy);
    configure(options.get(), server);
    natsConnection* connection = nullptr;
    require_set_up(natsConnection_Connect(&connection, options.get()));
    connection_.reset(connection);
  });
  bool is_late = false;
  while (connecting.wait_for(std::chrono::milliseconds(patience_ms)) != std::future_status::ready) {
    is_late = true;
    shut_down_the_librarys_socket();
  }
  if (is_late && !connection_) throw NatsFailure(NATS_TIMEOUT, "it does not answer");
  connecting.get();
}

void NatsSession::join(std::vector<NatsSubject>& subjects) {
  for (NatsSubject& subject : subjects) {
    natsSubscription* subscription = nullptr;
    require_ok(natsConnection_Subscribe(&subscription, connection_.get(), subject.name.c_str(),
                                        pass_on, &subject));
    subscriptions_.emplace_back(subscription, natsSubscription_Destroy);
  }
  // A refusal arrives before the answer to a flush. The others hear no probe of a node that is
  // deaf.
  require_ok(natsConnection_FlushTimeout(connection_.get(), patience_ms));
  require_sound();
  for (const NatsSubject& subject : subjects)
    static_cast<void>(publish(subject.name, subject.probe));
  require_ok(natsConnection_FlushTimeout(connection_.get(), patience_ms));
  require_sound();
}

bool NatsSession::publish(const std::string& subject, std::string_view bytes) {
  const natsStatus status = natsConnection_Publish(connection_.get(), subject.c_str(), bytes.data(),
                                                   static_cast<int>(bytes.size()));
  if (status == NATS_MAX_PAYLOAD) return false;
  require_ok(status);
  return true;
}

void NatsSession::require_sound() {
  const char* unread = nullptr;
  if (natsConnection_GetLastError(connection_.get(), &unread) == NATS_NOT_PERMITTED)
    require_ok(NATS_NOT_PERMITTED);
  if (natsConnection_Status(connection_.get()) != NATS_CONN_STATUS_CONNECTED)
    require_ok(NATS_CONNECTION_CLOSED);
  if (const auto most = natsConnection_GetMaxPayload(connection_.get()); most < least_max_payload) {
    throw NatsFailure(NATS_MAX_PAYLOAD, fmt::format("its max_payload is {}, and must be {} or more",
                                                    most, least_max_payload));
  }
}

void NatsSession::require_ok(natsStatus status) {
  if (status == NATS_OK) return;
  // The library writes the text of the last error for as long as the connection is open.
  natsConnection_Close(connection_.get());
  const char* text = nullptr;
  const natsStatus last = natsConnection_GetLastError(connection_.get(), &text);
  if (last != NATS_OK) status = last;
  const bool has_text = text != nullptr && *text != '\0';
  throw NatsFailure(status, printable(has_text ? text : natsStatus_GetText(status)));
}

std::vector<std::string> NatsSession::neighbours() const {
  char** urls = nullptr;
  int count = 0;
  natsConnection_GetDiscoveredServers(connection_.get(), &urls, &count);
  const std::unique_ptr<char*, void (*)(void*)> list(urls, std::free);
  std::vector<std::string> found;
  for (char* url : std::span(urls, count))
    found.emplace_back(std::unique_ptr<char, void (*)(void*)>(url, std::free).get());
  return found;
}

void NatsSession::close_library() {
  nats_CloseAndWait(0);
}

}  // namespace dicehall::cluster
