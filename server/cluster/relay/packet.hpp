#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/hall/interface/connection_handler.hpp"

namespace dicehall::cluster {

/// Random, and new at each start.
enum class NodeId : std::int64_t {};

/// One call between a connection's gateway and a hall's host.
struct Frame {
  enum class Kind : std::uint8_t {
    // To a host. These follow ConnectionHandler.
    connect,
    request,
    drained,
    disconnect,
    out_of_guesses,
    // To a gateway. These follow Transport.
    message,
    answered,
    report_when_drained,
    expel,
    signed_in,
    hears,  ///< The table that `text` names.
    hears_no_more,
  };

  Kind kind{};
  ConnectionId connection{};  ///< As the gateway knows it.
  std::string_view text;
  RequestId id;
  Pace pace{};
};

/// The frames that one end of a tunnel sends at one time.
struct Packet {
  enum class Side : std::uint8_t { gateway, host };
  /// As a `count`, it says that the tunnel has ended.
  static constexpr std::uint64_t cut = 0;

  NodeId from{};
  Side to{};
  std::uint64_t tunnel = 0;
  std::uint64_t count = 0;  ///< From 1, in each direction of each tunnel.
  std::vector<Frame> frames;

  /// The frames point into `bytes`. Nothing if they are no packet.
  static std::optional<Packet> read(std::string_view bytes);
};

class PacketWriter {
 public:
  /// A text that repeats the one before, as an update's does for each subscriber, is written once.
  void add(const Frame& frame);
  std::size_t size() const { return frames_.size(); }
  /// All that was added, under `heading`, whose own frames are ignored.
  std::string take(const Packet& heading);

 private:
  std::string frames_;
  std::size_t last_text_at_ = 0;
  std::size_t last_text_size_ = 0;
};

/// The text of a `connect` frame.
std::string write_client_info(const ClientInfo& info);
std::optional<ClientInfo> read_client_info(std::string_view text);
/// That of `signed_in`.
std::string write_sign_in(const SignIn& player);
std::optional<SignIn> read_sign_in(std::string_view text);

}  // namespace dicehall::cluster
