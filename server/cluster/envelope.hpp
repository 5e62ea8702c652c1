#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/hall/reception.hpp"

namespace dicehall::cluster {

/// Random, and new at each start.
enum class NodeId : std::int64_t {};

/// One call between a connection's gateway and a hall's host.
struct Frame {
  enum class Kind : std::uint8_t {
    // To a host. These follow Reception.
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
  };

  Kind kind{};
  ConnectionId connection{};  ///< As the gateway knows it.
  std::string_view text;
  RequestId id;
  Pace pace{};
};

/// The frames that one end of a tunnel sends at one time.
struct Envelope {
  enum class Side : std::uint8_t { gateway, host };
  /// As a `count`, it says that the tunnel has ended.
  static constexpr std::uint64_t cut = 0;

  NodeId from{};
  Side to{};
  std::uint64_t tunnel = 0;
  std::uint64_t count = 0;  ///< From 1, in each direction of each tunnel.
  std::vector<Frame> frames;

  /// The frames point into `bytes`. Nothing if they are no envelope.
  static std::optional<Envelope> read(std::string_view bytes);
};

class EnvelopeWriter {
 public:
  /// A text that repeats the one before, as an update does for each listener, is written once.
  void add(const Frame& frame);
  std::size_t size() const { return frames_.size(); }
  /// All that was added, under `heading`, whose own frames are ignored.
  std::string take(const Envelope& heading);

 private:
  std::string frames_;
  std::size_t last_text_at_ = 0;
  std::size_t last_text_size_ = 0;
};

/// The text of a `connect` frame.
std::string write_caller(const Caller& caller);
Caller read_caller(std::string_view text);

}  // namespace dicehall::cluster
