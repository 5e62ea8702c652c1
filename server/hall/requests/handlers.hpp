#pragma once

#include "server/hall/call.hpp"

namespace dicehall {

void handle(const Call& call, const request::Hello& hello);
void handle(const Call& call, const request::Create& create);
void handle(const Call& call, const request::List& list);
void handle(const Call& call, const request::Queue& queue);
void handle(const Call& call, const request::Unqueue& unqueue);
void handle(const Call& call, const request::Leaderboard& leaderboard);
void handle(const Call& call, const request::History& history);

// A request that names a table is handled once the table is in memory.
void handle(const Call& call, Room& room, const request::Start& start);
void handle(const Call& call, Room& room, const request::Join& join);
void handle(const Call& call, Room& room, const request::Watch& watch);
void handle(const Call& call, Room& room, const request::Leave& leave);
void handle(const Call& call, Room& room, const request::Stats& stats);
void handle(const Call& call, Room& room, const request::Act& act);
void handle(const Call& call, Room& room, const request::Chat& chat);
void handle(const Call& call, Room& room, const request::Rematch& rematch);
void handle(const Call& call, Room& room, const request::Analysis& analysis);

/// Serves one request of an operator.
void administer(const Call& call, const JsonValue& message);

enum class Shown : std::uint8_t { lobby, all };
/// Answers with a page of the lobby, or of all unfinished tables.
void answer_with_tables(const Call& call, const request::List& list, Shown shown);

/// Frees the player's seat, or calls off the competition that they are part of. False if they have
/// no place there. `except` learns of it from the answer to its request.
bool give_up_place(Context& hall, Room& room, const PlayerId& player,
                   std::optional<ConnectionId> except);

/// Opens a table for each match that the queue can make now.
void make_matches(Context& hall);

inline constexpr std::int64_t leaderboard_length = 100;
/// Writes `players` into an open object.
void write_leaderboard(JsonWriter& json, const std::vector<Standing>& standings);

/// Throws a Refusal unless a user's text is fit to show to others. A `longest` of zero is any.
void require_plain_text(std::string_view field, std::string_view text, std::size_t longest);
/// Puts off the expiry of a player who is here.
void note_seen(Context& hall, Player& player);
/// The unfinished tables where a player sits.
std::vector<TableId> tables_seating(Context& hall, const PlayerId& player);
/// The tables that keep a seat for a player.
std::vector<TableId> tables_inviting(Context& hall, const PlayerId& player);
/// Throws a Refusal if the server holds all the tables that it may.
void require_room_for_a_table(const Context& hall);
/// Throws a Refusal if the caller may not take another seat.
void require_room_for_a_seat(const Call& call);

}  // namespace dicehall
