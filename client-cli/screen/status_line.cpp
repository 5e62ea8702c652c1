#include "client-cli/screen/status_line.hpp"

#include "client-cli/table/game_text.hpp"
#include "client-cli/table/overview.hpp"

namespace dicehall::client {

std::string turn_text(const TableClient& client, const GamePanes& panes) {
  const TableView& view = client.view();
  if (!view.seat || (view.fixture && (view.is_open() || view.is_over()))) return headline(view);
  if (view.is_over()) {
    const std::string& offer = client.rematch_offer().text();
    return offer.empty() ? "Game over. Press n for a rematch, which is unrated."
                         : offer + " Press n to go to it.";
  }
  if (view.is_open() && view.joined.find("reserved"))
    return headline(view) + " Their seats are kept. L calls the game off.";
  if (view.is_open()) return headline(view) + " g starts with those here, b fills up with bots.";
  const auto* turn = view.my_turn();
  return headline(view) + (turn != nullptr ? ": " + panes.keys_help(view, *turn) : "");
}

std::string clock_text(const TableView& view) {
  for (const auto& turn : view.waiting) {
    if (!turn.deadline || (view.my_turn() != nullptr && turn.seat != view.seat)) continue;
    return "  (" + time_left_text(*turn.deadline) + ")";
  }
  return "";
}

std::string table_help(const TableView& view, const GamePanes& panes) {
  return full_rules_text(view.game, view.joined["options"]) + "\n" + panes.keys_guide(view) +
         "\nc chat    m mute    s statistics    o a spectator's odds" +
         (view.fixture ? "\n" : "    n rematch\n") +
         "w why the latest rolls are marked verified or committed    ! report a player\n"
         "b take your seat back from the clock    Tab a game that waits    i invitation\n"
         "l lobby and q quit, which keep your seat    L give up your seat";
}

}  // namespace dicehall::client
