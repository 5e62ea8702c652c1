#include "client-cli/load/load_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client-cli/session/session.hpp"
#include "kit/proofs/proof.hpp"

namespace dicehall::client {
namespace {

[[noreturn]] void give_up(const std::string& cause) {
  throw std::runtime_error(cause +
                           "\nA server under load needs: --rate-limit 0 --connections-per-ip 0 "
                           "--signups-per-ip 0");
}

}  // namespace

LoadTable::LoadTable(Loop& loop, std::vector<ServerAddress> servers, const std::string& hello,
                     std::size_t spectators, Handlers handlers)
    : loop_(loop),
      hello_(hello),
      servers_(std::move(servers)),
      size_(players + spectators),
      handlers_(std::move(handlers)) {}

bool LoadTable::connect_next() {
  const std::size_t index = links_.size();
  if (index == size_) return false;
  const ServerAddress& server = servers_[index % servers_.size()];
  links_.push_back(
      Link::open(loop_, server,
                 {.opened = [this, index] { send(index, hello_); },
                  .received = [this, index](std::string_view text) { receive(index, text); },
                  .closed =
                      [&server](const auto& reason) {
                        give_up(fmt::format("a connection to {} ended: {}", server.url(), reason));
                      }}));
  return true;
}

void LoadTable::act() {
  acting_ = true;
  send(turn_,
       request_text(request::Act{{table_}, {action_}, step_, Entropy{fresh_entropy()}}, step_));
}

void LoadTable::receive(std::size_t index, std::string_view text) {
  // Everyone gets the same bytes, so each update is parsed once. That keeps the load cheaper to
  // make than to serve.
  if (!text.starts_with(R"({"type":"update")")) {
    receive_answer(index, JsonValue::parse(text));
    return;
  }
  if (index >= players) return;
  if (!acting_) {
    receive_answer(index, JsonValue::parse(text));
  } else if (++heard_ == players) {
    heard_ = 0;
    acting_ = false;
    handlers_.announced();
    note_position(JsonValue::parse(text));
    if (over_) {
      open_table();
    } else {
      handlers_.idle();
    }
  }
}

void LoadTable::receive_answer(std::size_t index, const JsonValue& message) {
  if (const auto error = read_if<message::Error>(message))
    give_up("the server refused a request: " + error_text(*error));
  if (is<message::Welcome>(message)) {
    handlers_.welcomed();
    if (++welcomed_ == size_) open_table();
  } else if (is<message::Joined>(message) && index == 0) {
    table_ = read_message<message::Joined>(message).table;
    for (std::size_t other = 1; other < size_; ++other) {
      send(other, other < players ? request_text(request::Join{{table_}})
                                  : request_text(request::Watch{{table_}}));
    }
  } else if (is<message::Joined>(message) || is<message::Update>(message)) {
    // The creator learns from an update that the game is on.
    if (index == 0) note_position(message);
    if (++joined_ == size_) handlers_.idle();
  }
}

void LoadTable::note_position(const JsonValue& update) {
  const auto position = read_message<message::Position>(update);
  over_ = position.outcome.has_value();
  if (over_) return;
  const message::Turn& turn = position.waiting.at(0);
  turn_ = turn.seat.index;
  step_ = turn.step;
  action_ = turn.actions.at(static_cast<std::size_t>(step_ / 2) %
                            std::max<std::size_t>(1, turn.actions.size()));
}

void LoadTable::open_table() {
  joined_ = 0;
  send(0, request_text(request::Create{.game = "slop", .private_ = true, .turn_seconds = 3600}));
}

void LoadTable::send(std::size_t index, std::string text) const {
  if (const auto link = links_.at(index).lock()) link->send(std::move(text));
}

}  // namespace dicehall::client
