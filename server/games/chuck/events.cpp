#include "server/games/chuck/events.hpp"

namespace dicehall::chuck {
namespace {

void write_fields(JsonWriter& json, const Noted& event) {
  json.field("type", event.type).field("seat", event.seat);
}

void write_fields(JsonWriter& json, const BetChanged& event) {
  json.field("type", event.placed ? "bet_placed" : "bet_cancelled");
  json.field("seat", event.seat).field("bet", name_of(event.bet));
}

void write_fields(JsonWriter& json, const CreditsAdded& event) {
  json.field("type", "credits_added").field("seat", event.seat).field("amount", event.amount);
}

void write_fields(JsonWriter& json, const Rolled& event) {
  json.field("type", "rolled").field("dice", event.dice);
}

void write_fields(JsonWriter& json, const Settled& event) {
  json.field("type", "settled").field("seat", event.seat).field("staked", event.staked);
  json.field("paid", event.paid).field("result", name_of(event.result));
  json.optional_field("winning_bets", event.winning_bets);
}

}  // namespace

void write_event(JsonWriter& json, const Event& event) {
  json.begin_object();
  std::visit([&](const auto& specific) { write_fields(json, specific); }, event);
  json.end_object();
}

}  // namespace dicehall::chuck
