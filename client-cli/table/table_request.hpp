#pragma once

#include <map>
#include <string>

#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// The request that leads to a table: a `create`, `join`, `watch`, `queue` or `rematch`. Or the one
/// that leads to a tournament.
struct TableRequest {
  std::string type;
  /// Called once the server's games are known. May throw BadInput.
  std::function<void(JsonWriter&, const Catalog&)> fields;
  /// For fields of the request that came from a file: what a refusal should call them.
  std::map<std::string, std::string> places;

  /// Whether a `join` or `watch` asks for the latest events and chat too.
  bool recalls = false;

  /// Whether a `join` that finds no seat watches instead.
  bool may_watch = false;

  /// Throws if the answer is a refusal, pointing into the file where it can.
  void check(const JsonValue& answer) const;

  static TableRequest join(const std::string& table);
  static TableRequest watch(const std::string& table);
  /// Goes back to a finished table: to the player's seat, or to watch if they had given it up.
  static TableRequest revisit(const std::string& table);
  /// `house` is the strategy to play if nobody comes, or empty to wait on.
  static TableRequest queue(const std::string& game, bool meet_bots, const std::string& house);
  static TableRequest rematch(const std::string& finished_table);
  static TableRequest tournament(const std::string& code);
};

/// Whether the answer to a TableRequest leads to a tournament, whose code is its `table`.
bool leads_to_a_tournament(const JsonValue& answer);

/// The command that brings someone to a table.
std::string join_command(const ServerAddress& server, const std::string& table);
/// The same for a tournament.
std::string tournament_command(const ServerAddress& server, const std::string& code);
/// The line that a player is left with on quitting.
std::string seat_kept_text(const ServerAddress& server, const std::string& table);

}  // namespace dicehall::client
