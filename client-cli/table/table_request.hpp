#pragma once

#include <map>
#include <variant>

#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// The request that leads to a table or to a tournament.
struct TableRequest {
  using Way = std::variant<request::Create, request::Join, request::Watch, request::Queue,
                           request::Rematch, request::CreateTournament, request::Tournament>;

  std::string_view type;
  /// Called once the server's games are known. May throw BadInput, or a Refusal for a bad id.
  std::function<Way(const Catalog&)> make;
  /// For fields of the request that came from a file: what a refusal should call them.
  std::map<std::string, std::string> places;

  /// Whether a `join` or `watch` asks for the latest events and chat too.
  bool recalls = false;

  /// Whether a `join` that finds no seat watches instead.
  bool may_watch = false;
  /// Whether the user stays at a finished table from which its evening has moved on.
  bool looks_back = false;

  /// Points into the file where it can.
  [[noreturn]] void throw_refusal(const message::Error& error) const;

  // An id may be as it was typed.
  static TableRequest join(const std::string& table);
  static TableRequest watch(const std::string& table);
  /// Goes back to a finished table: to the player's seat, or to watch if they had given it up.
  static TableRequest revisit(TableId table);
  /// `house` is the strategy to play if nobody comes, or empty to wait on.
  static TableRequest queue(const std::string& game, bool meet_bots, const std::string& house);
  /// With a `game`, it is the host's pick.
  static TableRequest rematch(const std::string& finished_table, const std::string& game = "");
  static TableRequest tournament(const std::string& code);
};

/// `dicehall`, with any `--server` that it needs.
std::string command_for(const ServerAddress& server);
/// The command that brings someone to a table.
std::string join_command(const ServerAddress& server, const std::string& table);
/// The same for a tournament.
std::string tournament_command(const ServerAddress& server, const std::string& code);

}  // namespace dicehall::client
