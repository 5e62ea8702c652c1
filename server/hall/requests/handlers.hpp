#pragma once

#include "server/hall/call.hpp"

namespace dicehall {

void handle(const Call& call, const request::Hello& hello);
void handle(const Call& call, const request::Create& create);
void handle(const Call& call, const request::List& list);

// A request that names a table is handled once the table is in memory.
void handle(const Call& call, Room& room, const request::Start& start);
void handle(const Call& call, Room& room, const request::Join& join);
void handle(const Call& call, Room& room, const request::Watch& watch);
void handle(const Call& call, Room& room, const request::Leave& leave);
void handle(const Call& call, Room& room, const request::Stats& stats);
void handle(const Call& call, Room& room, const request::Act& act);
void handle(const Call& call, Room& room, const request::Chat& chat);
void handle(const Call& call, Room& room, const request::Rematch& rematch);

/// Throws a Refusal unless a user's text is fit to show to others. A `longest` of zero is any.
void require_plain_text(std::string_view field, std::string_view text, std::size_t longest);
/// Puts off the expiry of a player who is here.
void note_seen(Context& hall, Player& player);
/// The unfinished tables where a player sits.
std::vector<TableId> tables_seating(Context& hall, const PlayerId& player);
/// Throws a Refusal if the caller may not take another seat.
void require_room_for_a_seat(const Call& call);

}  // namespace dicehall
