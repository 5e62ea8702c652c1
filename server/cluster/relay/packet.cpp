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

bool has_facts(const Frame& frame) {
  return frame.kind == Frame::Kind::message || frame.kind == Frame::Kind::resubscribe;
}

SignIn read_player(const JsonValue& json) {
  const Occupant who = Occupant::read(json);
  return {{who.player, who.name, who.bot},
          from_hex(json["token_hash"].text()).value_or(Bytes32{}),
          json["follows"].boolean()};
}

std::string player_text(const SignIn& player) {
  JsonWriter json;
  Occupant::of(player).write_fields(json.begin_object());
  return json.field("token_hash", to_hex(player.token_hash))
      .field("follows", player.follows)
      .end_object()
      .take();
}

std::string facts_bytes(const Facts& facts) {
  std::string bytes;
  put(bytes, facts.kind);
  put(bytes, facts.over);
  put(bytes, facts.table.number);
  put(bytes, facts.seq);
  put(bytes, facts.lines_said);
  return facts.player ? bytes + player_text(*facts.player) : bytes;
}

Facts read_facts(std::string_view bytes) {
  Facts facts{take_number<Facts::Kind>(bytes),
              take_number<bool>(bytes),
              {take_number<std::int64_t>(bytes)},
              take_number<Seq>(bytes),
              take_number<std::int64_t>(bytes)};
  if (facts.kind == Facts::Kind::welcome)
    facts.player = std::make_shared<SignIn>(read_player(JsonValue::parse(bytes)));
  return facts;
}

}  // namespace

std::optional<Packet> Packet::read(std::string_view bytes) try {
  Packet packet{take_number<NodeId>(bytes), take_number<Side>(bytes),
                take_number<std::uint64_t>(bytes), take_number<std::uint64_t>(bytes)};
  std::string_view last_text;
  Facts facts;
  while (!bytes.empty()) {
    Frame frame{.kind = take_number<Frame::Kind>(bytes),
                .connection = take_number<ConnectionId>(bytes),
                .pace = take_number<Pace>(bytes)};
    if (take_number<bool>(bytes)) frame.id = take_number<std::int64_t>(bytes);
    const auto length = take_number<std::uint32_t>(bytes);
    frame.text = last_text = length == same_text_again ? last_text : take_bytes(bytes, length);
    if (has_facts(frame)) frame.facts = facts;
    if (frame.kind == Frame::Kind::facts) {
      facts = read_facts(frame.text);
    } else {
      packet.frames.push_back(std::move(frame));
    }
  }
  return packet;
} catch (const std::out_of_range&) {
  return {};
} catch (const JsonError&) {
  return {};
}

void PacketWriter::add(const Frame& frame) {
  if (has_facts(frame) && frame.facts != last_facts_) {
    put_frame({Frame::Kind::facts, frame.connection, facts_bytes(frame.facts)});
    last_facts_ = frame.facts;
  }
  put_frame(frame);
}

void PacketWriter::put_frame(const Frame& frame) {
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
  last_facts_ = {};
  last_text_at_ = last_text_size_ = 0;
  return bytes;
}

std::string write_client_info(const ClientInfo& info) {
  JsonWriter json;
  json.begin_object()
      .field("address", info.address)
      .field("operator", info.is_operator)
      .field("remote", info.is_remote);
  if (info.player) json.key("player").raw(player_text(*info.player));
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

}  // namespace dicehall::cluster
