#pragma once

#include "client-cli/tournament/tournament_view.hpp"
#include "protocol/catalog.hpp"

namespace dicehall::client {

// A tournament in sentences, for both modes. None ends its line.

/// The game, the system and the clocks.
std::string terms_text(const TournamentView& view, const Catalog& catalog);
/// How far it has come, or how it ended.
std::string progress_text(const TournamentView& view);
/// Such as "You are ranked 2 of 8, with 3.5 points."; empty unless the viewer has a rank.
std::string rank_text(const TournamentView& view);
/// Whether the viewer is in, and whom they meet next; empty if there is nothing to tell.
std::string prospects_text(const TournamentView& view);
/// Empty unless the viewer has missed their last game.
std::string missed_text(const TournamentView& view);
/// Such as "won by walkover", for one of the game's players.
std::string result_text(const TournamentView::Game& game, const std::string& player);
/// What has changed between two reports and is worth a line.
std::vector<std::string> news_between(const TournamentView& before, const TournamentView& now);

}  // namespace dicehall::client
