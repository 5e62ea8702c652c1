#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/json/json_value.hpp"
#include "protocol/action.hpp"
#include "protocol/seat.hpp"
#include "protocol/table_id.hpp"

namespace dicehall {

using RequestId = std::optional<std::int64_t>;
/// The number of an update at its table.
using Seq = std::int64_t;

/// The dice of a practice table: scripts first, then Java's generator.
struct Practice {
  static constexpr std::size_t max_script_length = 10'000;

  std::vector<std::vector<int>> scripts;
  std::optional<std::int64_t> seed;
  int skip = 0;  ///< Draws thrown away before the first random die.

  static Practice read(const JsonValue& json);
  void write(JsonWriter& json) const;
};

namespace request {

struct Hello {
  std::optional<std::string> name;
  std::optional<std::string> token;
  std::optional<std::string> password;
  bool bot = false;
  std::optional<std::string> code;
};

struct Create {
  std::string game;
  std::optional<std::size_t> seats;
  std::optional<JsonValue> options;  ///< Only the game can read these.
  std::vector<std::string> bots;
  std::vector<std::optional<std::string>> lineup;   ///< A strategy or a person for every seat.
  std::vector<std::optional<std::string>> players;  ///< For whom each seat is reserved.
  bool is_private = false;
  std::optional<std::chrono::seconds> turn_time;
  std::optional<Practice> practice;
  std::optional<std::string> key;
};

struct Start {
  TableId table;
  std::vector<std::string> bots;
};

/// What a connection that comes to a table wants of its past.
struct Backlog {
  static constexpr Seq max_recent = 64;

  std::optional<Seq> since;
  std::optional<Seq> recent;  ///< So many of the latest updates, and the latest chat.
};

struct Join {
  TableId table;
  Backlog backlog;
};

struct Watch {
  TableId table;
  Backlog backlog;
  bool passive = false;
};

struct Leave {
  TableId table;
};

struct List {
  std::optional<std::string> game;
  std::optional<TableId> after;
};

struct Stats {
  TableId table;
};

struct Act {
  TableId table;
  Action action;
  std::optional<std::int64_t> step;
  std::optional<std::string> entropy;
  std::optional<std::string> seal;
};

struct Chat {
  TableId table;
  std::string text;
};

struct Rematch {
  TableId table;
};

struct Analysis {
  TableId table;
};

struct Queue {
  std::string game;
  std::optional<bool> meet_bots;
  std::optional<std::string> house;
  std::chrono::seconds house_after{10};
  std::optional<std::chrono::seconds> house_turn_time;
};

struct Unqueue {};

struct CreateTournament {
  JsonValue terms;  ///< The whole message, which only a tournament can read.
  std::optional<std::string> key;
};

struct Enter {
  TableId table;
};

struct Withdraw {
  TableId table;
  std::optional<std::string> player;  ///< Whom the organiser removes.
};

struct CallOff {
  TableId table;
};

struct Tournament {
  TableId table;
  std::optional<std::string> games_of;
  bool cross_table = false;
};

struct Games {};

struct Preview {
  TableId table;
};

struct Mine {};

struct Link {};

struct RecoveryKey {
  std::optional<std::string> key;
};

struct SignOutOthers {};

struct Rename {
  std::string name;
};

struct Report {
  TableId table;
  std::string player;
  std::optional<std::string> reason;
};

struct Leaderboard {
  std::string game;
};

struct History {
  std::optional<std::int64_t> before;
  std::optional<std::string> game;
  bool all = false;
};

}  // namespace request

using AnyRequest =
    std::variant<request::Hello, request::Create, request::Start, request::Join, request::Watch,
                 request::Leave, request::List, request::Stats, request::Act, request::Chat,
                 request::Rematch, request::Analysis, request::Queue, request::Unqueue,
                 request::Leaderboard, request::History, request::Games, request::Preview,
                 request::Mine, request::Link, request::RecoveryKey, request::SignOutOthers,
                 request::Rename, request::CreateTournament, request::Enter, request::Withdraw,
                 request::CallOff, request::Tournament, request::Report>;

/// For a request about ratings that names none.
inline constexpr std::string_view default_game = "slop";
inline constexpr std::int64_t max_turn_seconds = 7L * 24 * 60 * 60;

/// From 0, and below 64. Nothing if no request has that type.
std::optional<std::size_t> number_of_request(std::string_view type);
bool is_valid_entropy(std::string_view entropy);

/// Each of these throws a Refusal or a JsonError that names the field at fault.
RequestId read_request_id(const JsonValue& message);
AnyRequest read_request(const JsonValue& message);
TableId read_table_id(const JsonValue& json);
std::optional<std::string> read_entropy(const JsonValue& act_or_cause);
std::optional<std::string> read_seal(const JsonValue& act_or_cause);

}  // namespace dicehall
