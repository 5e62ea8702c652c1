#pragma once

#include "server/hall/requests/request.hpp"

namespace dicehall {

/// Counts against the address's limit, and is not yet stored.
Player new_player(const Request& request, const std::string& name, bool is_bot);

/// Gives a new token for the player whom a JWT names, and makes that player if need be.
Async<std::string> token_for_login(Request& request, const std::string& jwt, bool is_bot);

/// Throws `login_required` for a guest, unless the server allows guests at least `needed`.
void require_login(const HallSettings& settings, const Player& player, Guests needed);

/// Throws a Refusal if the token that found the player no longer lets them in.
void require_admitted(const Services& services, const Account& player, const std::string& token);

}  // namespace dicehall
