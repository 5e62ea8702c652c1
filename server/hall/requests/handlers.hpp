#pragma once

#include "server/hall/requests/request.hpp"

namespace dicehall {

/// Reads a client's message, and takes it through the Gate to its handler. `text` is needed only
/// until the first wait.
Async<> dispatch(Request request, std::string_view text);

Reply handle(Request& request, const request::Hello& asked);
Reply handle(Request& request, const request::Create& asked);
Reply handle(Request& request, const request::Start& asked);
Reply handle(Request& request, const request::Join& asked);
Reply handle(Request& request, const request::Watch& asked);
Reply handle(Request& request, const request::Leave& asked);
Reply handle(Request& request, const request::List& asked);
Reply handle(Request& request, const request::Games& asked);
Reply handle(Request& request, const request::Stats& asked);
Reply handle(Request& request, const request::Act& asked);
Reply handle(Request& request, const request::Chat& asked);
Reply handle(Request& request, const request::Rematch& asked);
Reply handle(Request& request, const request::Analysis& asked);
Reply handle(Request& request, const request::Queue& asked);
Reply handle(Request& request, const request::Unqueue& asked);
Reply handle(Request& request, const request::Leaderboard& asked);
Reply handle(Request& request, const request::History& asked);
Reply handle(Request& request, const request::Preview& asked);
Reply handle(Request& request, const request::Mine& asked);
Reply handle(Request& request, const request::Link& asked);
Reply handle(Request& request, const request::RecoveryKey& asked);
Reply handle(Request& request, const request::SignOutOthers& asked);
Reply handle(Request& request, const request::Rename& asked);
Reply handle(Request& request, const request::CreateTournament& asked);
Reply handle(Request& request, const request::Enter& asked);
Reply handle(Request& request, const request::Withdraw& asked);
Reply handle(Request& request, const request::CallOff& asked);
Reply handle(Request& request, const request::Tournament& asked);
Reply handle(Request& request, const request::Report& asked);
Reply handle(Request& request, const request::Pause& asked);
Reply handle(Request& request, const request::Resume& asked);
Reply handle(Request& request, const request::Unseat& asked);

/// Throws a Refusal if the server is private, and that is not its password. It calls `step_aside`
/// if the try has to wait.
Async<> require_password(Services& services, const Address& address,
                         const std::optional<std::string>& given, std::function<void()> step_aside);

/// Whether any player may do a thing for a host who is away.
enum class Delegable : std::uint8_t { no, yes };
/// Throws a Refusal unless the room's table has a host, and that is who asks.
void require_host(const Request& request, const Room& room, std::string_view deed,
                  Delegable delegable = Delegable::no);

/// What `join` does once it has the room.
Reply take_a_seat(Request& request, Room& room, request::Backlog backlog = {});
/// Serves one request of an operator.
Reply administer(Request& request, const JsonValue& message);

/// What `start` does in a tournament's room.
Reply start_tournament(Request& request, Room& room);

/// Stores a player's new name, and tells their connections. It does not answer.
void give_name(const Request& request, const PlayerId& player, const std::string& name);

/// The latest games of the kinds that are wanted, whose numbers are below `before`.
std::vector<PastGame> page_of_history(Queries& queries, const PlayerId& player,
                                      const std::function<bool(const std::string&)>& is_wanted,
                                      std::int64_t before);
message::PastGame as_told(const PastGame& game);

message::OwnTables own_tables(PlayerTables here, const PlayerTables& elsewhere);

enum class Shown : std::uint8_t { lobby, all };
/// Answers with a page of the lobby, or of all unfinished tables.
Reply list_tables(Request& request, const request::List& asked, Shown shown);

inline constexpr std::int64_t leaderboard_length = 100;
message::Leaderboard leaderboard_of(const GameType& game, const std::vector<Standing>& standings);

}  // namespace dicehall
