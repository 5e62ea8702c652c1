#pragma once

#include <map>

#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// A line for each unfinished tournament that the player organises or is in, by its code.
using MyTournaments = std::map<std::string, std::string>;

void fetch_my_tournaments(Session& session, std::function<void(const MyTournaments&)> fetched);

}  // namespace dicehall::client
