#include "server/cluster/relay/packet.hpp"

#include <stdexcept>
#include <utility>

#include "server/hall/table/setup.hpp"

namespace dicehall::cluster {
namespace {

constexpr std::uint32_t same_text_again = UINT32_MAX;

/// Little-endian, in the size of its type.
template <class Number>
void put(std::string& bytes, Number number) {
  for (std::size_t i = 0; i < sizeof number; ++i)
    bytes += static_cast<char>(static_cast<std::uint64_t>(number) >> (8 * i));
}

std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw std::out_of_range("the packet is cut short");
  return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

template <class Number>
Number take_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  unsigned shift = 0;
  for (const char byte : take_bytes(bytes, sizeof(Number))) {
    number |= std::uint64_t{static_cast<std::uint8_t>(byte)} << shift;
    shift += 8;
  }
  return static_cast<Number>(number);
}

SignIn read_player(const JsonValue& json) {
  const Occupant who = read_as<Occupant>(json);
  return {{who.player, who.name, who.bot, {}, json.find("has_login").has_value()},
          from_hex(json["token_hash"].text()).value_or(Bytes32{}),
          json["follows"].boolean()};
}

}  // namespace

std::optional<Packet> Packet::read(std::string_view bytes) try {
  Packet packet{take_number<NodeId>(bytes), take_number<Side>(bytes),
                take_number<std::uint64_t>(bytes), take_number<std::uint64_t>(bytes)};
  std::string_view last_text;
  while (!bytes.empty()) {
    Frame frame{.kind = take_number<Frame::Kind>(bytes),
                .connection = take_number<ConnectionId>(bytes),
                .pace = take_number<Pace>(bytes)};
    if (take_number<bool>(bytes)) frame.id = take_number<std::int64_t>(bytes);
    const auto length = take_number<std::uint32_t>(bytes);
    frame.text = last_text = length == same_text_again ? last_text : take_bytes(bytes, length);
    packet.frames.push_back(frame);
  }
  return packet;
} catch (const std::out_of_range&) {
  return {};
}

void PacketWriter::add(const Frame& frame) {
  put(frames_, frame.kind);
  put(frames_, frame.connection);
  put(frames_, frame.pace);
  put(frames_, frame.id.has_value());
  if (frame.id) put(frames_, *frame.id);
  if (frame.text == std::string_view(frames_).substr(last_text_at_, last_text_size_)) {
    put(frames_, same_text_again);
    return;
  }
  put(frames_, static_cast<std::uint32_t>(frame.text.size()));
  last_text_at_ = frames_.size();
  last_text_size_ = frame.text.size();
  frames_ += frame.text;
}

std::string PacketWriter::take(const Packet& heading) {
  std::string bytes;
  put(bytes, heading.from);
  put(bytes, heading.to);
  put(bytes, heading.tunnel);
  put(bytes, heading.count);
  bytes += frames_;
  frames_.clear();
  last_text_at_ = last_text_size_ = 0;
  return bytes;
}

std::string write_client_info(const ClientInfo& info) {
  JsonWriter json;
  json.begin_object()
      .field("address", info.address)
      .field("operator", info.is_operator)
      .field("remote", info.is_remote);
  if (info.player) json.key("player").raw(write_sign_in(*info.player));
  return json.end_object().take();
}

std::optional<ClientInfo> read_client_info(std::string_view text) try {
  const JsonValue json = JsonValue::parse(text);
  ClientInfo info{.address = json["address"].text(),
                  .is_operator = json["operator"].boolean(),
                  .is_remote = json["remote"].boolean()};
  if (const auto player = json.find("player")) info.player = read_player(*player);
  return info;
} catch (const JsonError&) {
  return {};
}

std::string write_sign_in(const SignIn& player) {
  JsonWriter json;
  write_fields(json.begin_object(), occupant_of(player));
  json.field("token_hash", to_hex(player.token_hash)).field("follows", player.follows);
  if (player.has_login) json.field("has_login", true);
  return json.end_object().take();
}

std::optional<SignIn> read_sign_in(std::string_view text) try {
  return read_player(JsonValue::parse(text));
} catch (const JsonError&) {
  return {};
}

}  // namespace dicehall::cluster
