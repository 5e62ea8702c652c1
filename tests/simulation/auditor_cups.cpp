// What the auditor checks of the dice under cups.

#include "server/hall/table/restore.hpp"
#include "tests/simulation/auditor.hpp"

namespace dicehall::simulation {

/// A table without the key has other dice under its cups. Played from the log, it must come out
/// with the same updates, which `redo` checks, and say the same of itself but for the hashes.
void Auditor::check_over_other_cups(TableId table, const JsonValue& joined) {
  if (!joined.find("shaken") || joined["practice"].boolean()) return;
  auto& twin = twins_[table];
  if (!twin)
    twin = activity_from_header(JsonValue::parse(store_.table(table).value().first_line()),
                                joined["creator"].text(), {});
  const Seq seq = joined["seq"].integer();
  if (twin->seq() > seq) return;
  for (const std::string& update : store_.updates(table, twin->seq(), seq))
    twin->redo(JsonValue::parse(update), {});
  // The rest is the room's, or the receiver's own.
  const auto difference = joined.difference_from(
      JsonValue::parse(message_text(twin->joined({}))),
      {"commit", "/chain", "/dice_series", "/at", "deadline", "/absent", "name", "/re", "/seat",
       "/cup", "/away", "/chat", "/closes_at", "/closes_after_ms"});
  promise(!difference, "nothing that is said depends on the cups", difference.value_or(""));
  ++run_.totals["tables seen over other cups"];
}

void Auditor::note_cup(const PlayerId& player, const JsonValue& message) {
  const JsonValue dice = message[message["type"].text() == "cup" ? "dice" : "cup"];
  cups_told_.push_back(
      {TableId::read(message["table"]), message["seq"].integer(), player, dice.dump()});
  ++run_.totals["cups"];
}

void Auditor::check_cups_told(TableId table, const Log& log) const {
  std::vector<PlayerId> seats(max_seats);
  for (std::size_t seat = 0;
       const JsonValue& occupant : JsonValue::parse(log.header)["seats"].items())
    seats[seat++] = occupant.is_null() ? "" : occupant["player"].text();
  std::vector<CupTold> told;
  std::ranges::copy_if(cups_told_, std::back_inserter(told),
                       [&](const CupTold& cup) { return cup.table == table; });
  for (auto text = log.updates.begin(); text != log.updates.end() && !told.empty(); ++text) {
    const JsonValue update = JsonValue::parse(*text);
    for (const JsonValue& happened : update["events"].items()) {
      if (const auto seated = read_if<event::Seated>(happened); seated && !seated->is_house()) {
        std::ranges::replace(seats, seated->player, "");
        seats.at(seated->seat.index) = seated->player;
      }
      if (happened["type"].text() != "lifted") continue;
      std::erase_if(told, [&](const CupTold& cup) {
        if (cup.seq >= update["seq"].integer()) return false;
        const auto seat = std::ranges::find(seats, cup.player) - seats.begin();
        promise(happened["dice"].items().at(seat).dump() == cup.dice,
                "a player is told their own cup, as it is lifted", *text);
        return true;
      });
    }
    promise(told.empty() || update["status"].text() != "over", "the end lifts the cups", *text);
  }
}

}  // namespace dicehall::simulation
