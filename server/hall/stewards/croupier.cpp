// What a Croupier does as its table opens, changes and ends, and as people come and go.

#include "server/hall/stewards/croupier.hpp"

#include "server/hall/table/result.hpp"

namespace dicehall {

Croupier::Croupier(const Facilities& hall, Room& room, Table& table)
    : hall_(hall), room_(room), table_(table) {
  look_for_creator();
  plan_house_moves();
  table_.on_fault([this] { hall_.rooms.schedule(room_); });
}

void Croupier::note_opening() {
  hall_.chronicle.note_opened(table_);
  read_clock();
  for (const auto& players : {table_.members(), table_.awaited()}) {
    for (const PlayerId& player : players) hall_.broadcaster.tell_of_seat(player, table_.id());
  }
}

void Croupier::note_adoption() {
  // An offer's half minute is for those who are on their way back.
  if (is_fleeting()) room_.last_change = now();
  if (const auto used = room_.standstill.clock_used)
    table_.clock().set_used(*used, room_.last_change);
  if (room_.dormancy_time() <= now()) table_.recall_timeouts();
  if (table_.fixture() != nullptr) background_.add(call_off_with_its_tournament());
}

/// No hall had the game, if the tournament was called off while it was passing between two.
Async<> Croupier::call_off_with_its_tournament() try {
  const TableId tournament = table_.fixture()->tournament;
  const auto has_ended = co_await hall_.outbox.look_up(&Queries::has_ended, tournament);
  if (has_ended == true && !table_.over()) hall_.rooms.call_off(room_);
} catch (const Refusal& /*which has been logged*/) {
  co_return;
}

void Croupier::note_change() {
  plan_house_moves();
  read_clock();
  if (table_.over()) note_end();
}

void Croupier::note_seating(std::optional<ConnectionId> except) {
  look_for_creator();
  if (std::exchange(host_, table_.host()) != table_.host()) announce_presence({}, except);
}

void Croupier::look_for_creator() {
  table_.note_creator(table_.seat_of(table_.creator()) && !room_.is_present(table_.creator()));
}

void Croupier::read_clock() {
  if (!table_.clock().is_long()) return;
  room_.standstill.clock_used = table_.clock().used_by(room_.last_change);
  room_.is_standstill_saved = false;
}

void Croupier::note_outage(Duration length) {
  table_.clock().give_back(length, now());
  if (!table_.over()) read_clock();
}

void Croupier::note_end() {
  if (const auto result = result_of(table_, hall_.environment.wall()))
    hall_.rooms.publish_result(room_, *result);
  if (const auto evening = table_.outcome()->is_decided() ? table_.evening() : std::nullopt)
    hall_.rooms.tell(room_, Message::of(message_text(message::RunningScore{table_.id(), *evening})),
                     {});
  hall_.chronicle.note_ended(table_);
  if (const Fixture* fixture = table_.fixture()) hall_.rooms.tell_steward(fixture->tournament);
}

bool Croupier::give_up_place(const PlayerId& player, std::optional<ConnectionId> except) {
  auto update = table_.give_up_place(player, now());
  if (!update) return false;
  hall_.rooms.publish_change(room_, std::move(*update), except);
  if (table_.status() == Status::open && table_.is_deserted())
    hall_.rooms.publish_change(room_, table_.close(Ending::abandoned, now()), except);
  // Should the player be deleted, no start has to replay updates of which only some have the name.
  if (!table_.over()) hall_.rooms.save(room_);
  return true;
}

void Croupier::note_arrival(const Newcomer& newcomer) {
  const Subscriber& subscriber = newcomer.subscriber;
  hall_.rooms.offer_payer(room_, newcomer.address);
  const bool was_held = table_.is_held_for_creator();
  look_for_creator();
  if ((!subscriber.passive && !newcomer.was_anyone_there && may_rest()) ||
      (was_held && !table_.is_held_for_creator())) {
    table_.clock().restart(now());
    read_clock();
    if (table_.clock().is_long() && !table_.over()) hall_.rooms.save(room_);
  }
  if (const auto seat = table_.seat_of(subscriber.player)) {
    const std::string with_its_timeouts = presence();
    if (!subscriber.passive) table_.clock().note_presence(*seat);
    if (newcomer.was_present != room_.is_present(subscriber.player) ||
        presence() != with_its_timeouts) {
      announce_presence(subscriber.player, subscriber.connection);
    } else if (!subscriber.passive && table_.is_listed()) {
      hall_.peers.share_listing(room_);
    }
  }
  if (!policy_) plan_house_moves();
}

void Croupier::note_departure(const Subscriber& gone) {
  look_for_creator();
  if (!gone.passive && table_.seat_of(gone.player) && !room_.is_present(gone.player))
    announce_presence(gone.player, gone.connection);
  if (awaited_policy_) plan_house_moves();
}

void Croupier::note_dormancy() {
  policy_.reset();
  awaited_policy_.reset();
}

void Croupier::announce_presence(const PlayerId& about, std::optional<ConnectionId> except) {
  // After the game it matters only whether the host is there to pick the next.
  if (table_.over() && !table_.is_hosted_by(about)) return;
  if (is_fleeting()) room_.last_change = now();
  if (table_.is_listed()) hall_.peers.share_listing(room_);
  hall_.rooms.tell(room_, Message::of(presence()), except);
}

std::string Croupier::presence() const {
  return message_text(
      message::Presence{table_.id(), room_.away(), table_.absences(), table_.host()});
}

}  // namespace dicehall
