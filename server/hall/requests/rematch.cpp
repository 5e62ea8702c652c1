#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/opening.hpp"
#include "server/hall/table/sequel.hpp"

namespace dicehall {
namespace {

struct Sequel {
  TableSetup setup;
  PlayerId creator;
  std::vector<ChatLine> chat;
};

/// Names go on to the next table as they are now, and those of deleted players do not.
Sequel with_present_names(Queries& queries, Sequel sequel) {
  for (message::Tally& tally : sequel.setup.evening->scores) {
    if (tally.player != house_occupant("").player)
      tally.name = queries.present_name(tally.player).value_or(std::string(erased_name));
  }
  std::erase_if(sequel.chat,
                [&](const ChatLine& line) { return !queries.present_name(line.player); });
  for (std::optional<PlayerId>& player : sequel.setup.reserved) {
    if (player && !queries.present_name(*player)) player.reset();
  }
  return sequel;
}

void require_sequel_allowed(const Request& request, const Room& room, bool is_a_pick) {
  const Table& last = room.activity->as_table();
  if (!last.place_of(request.player().id))
    throw Refusal(ErrorCode::not_seated, "only its players can ask for a rematch");
  if (is_a_pick)
    return require_host(request, room, "pick the next game",
                        last.over() ? Delegable::yes : Delegable::no);
  if (!last.over()) throw Refusal(ErrorCode::illegal_action, "finish this game first");
  if (last.outcome()->reason == Ending::walkover)
    throw Refusal(ErrorCode::illegal_action, "that game was never played");
}

/// Whether it is a sequel that was called off, or an offer that the host's pick overrules.
bool comes_to_nothing(const Table& table, bool is_a_pick) {
  return table.over() ? !table.has_begun() : is_a_pick && table.is_offer();
}

void announce_sequel(const Request& request, TableId earlier, const Table& next) {
  Room* room = request.rooms().find(earlier);
  if (room == nullptr || std::exchange(room->rematch, next.id()) == next.id()) return;
  const Seat asker = room->activity->as_table().place_of(request.player().id).value_or(Seat());
  request.rooms().tell(*room,
                       Message::of(message_text(message::Rematch{earlier, asker, next.id()})),
                       request.connection());
}

}  // namespace

/// An evening has one unfinished table at most, so a request about any of its tables is about the
/// latest.
Reply handle(Request& request, const request::Rematch& asked) {
  const bool is_a_pick = asked.game.has_value();
  const auto later = co_await request.look_up(&Queries::latest_after, asked.table);
  const TableId latest_id = later.value_or(asked.table);
  Room* named = nullptr;
  while (named == nullptr || request.rooms().find(latest_id) == nullptr) {
    co_await request.room(latest_id);
    named = &(co_await request.room(asked.table)).get();
  }
  if (named->activity->kind() != Activity::Kind::table)
    throw Refusal(ErrorCode::not_seated, "a tournament has no rematch");
  Room& latest = request.rooms().at(latest_id);
  const Table& present = latest.activity->as_table();
  const bool goes_back =
      present.rematch_of() == asked.table && comes_to_nothing(present, is_a_pick);
  const Room& before = goes_back ? *named : latest;
  const Table& last = before.activity->as_table();
  if (&before != named && !last.over()) {
    require_sequel_allowed(request, *named, false);
    co_return co_await take_a_seat(request, latest);
  }
  require_sequel_allowed(request, before, is_a_pick);
  const GameType& type = request.settings().game(asked.game.value_or(last.type().name));
  const Sequel planned{plan_sequel(last, present, asked, type, request.player()), last.creator(),
                       before.chat};

  const std::array hearers{asked.table, latest_id, present.rematch_of().value_or(latest_id)};

  // From here on, the finished tables may have left memory.
  Sequel sequel = co_await request.look_up(with_present_names, planned);
  Opening opening =
      Opening::of_table(sequel.setup, sequel.creator, rematch_key(sequel.setup.evening->first));
  opening.key_outlives_table = false;
  opening.replaces = latest_id;
  const Opened next = co_await find_or_open(request, opening);
  const Table& table = next.room->activity->as_table();
  // A guest has asked for a rematch meanwhile, which the pick overrules.
  if (is_a_pick && table.is_offer()) co_return co_await handle(request, asked);
  if (next.is_new) {
    for (ChatLine& line : sequel.chat) line.seat = table.place_of(line.player);
    request.rooms().carry_chat(*next.room, std::move(sequel.chat));
    for (const TableId earlier : hearers) announce_sequel(request, earlier, table);
  }
  co_await take_a_seat(request, *next.room);
}

}  // namespace dicehall
