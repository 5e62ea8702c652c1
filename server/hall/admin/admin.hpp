#pragma once

#include "server/hall/requests/handlers.hpp"

/// The requests of an operator.
namespace dicehall::admin {

Reply list_all_tables(Request& request, const JsonValue& message);
Reply tell_of_table(Request& request, const JsonValue& message);
Reply close_table(Request& request, const JsonValue& message);

Reply list_players(Request& request, const JsonValue& message);
Reply tell_of_player(Request& request, const JsonValue& message);
Reply rename_player(Request& request, const JsonValue& message);
Reply delete_player(Request& request, const JsonValue& message);
Reply list_reports(Request& request, const JsonValue& message);
Reply dismiss_report(Request& request, const JsonValue& message);

Reply list_bans(Request& request, const JsonValue& message);
Reply list_orders(Request& request, const JsonValue& message);
Reply ban(Request& request, const JsonValue& message);
Reply unban(Request& request, const JsonValue& message);
Reply mute(Request& request, const JsonValue& message);
Reply unmute(Request& request, const JsonValue& message);
Reply close_signups(Request& request, const JsonValue& message);
Reply open_signups(Request& request, const JsonValue& message);
Reply post_notice(Request& request, const JsonValue& message);
Reply withdraw_notice(Request& request, const JsonValue& message);

void answer_done(const Request& request);
/// Throws a Refusal if there is none.
Async<Account> known_player(Request& request, const PlayerId& id);
void write_order(JsonWriter& json, const Order& order);

}  // namespace dicehall::admin
