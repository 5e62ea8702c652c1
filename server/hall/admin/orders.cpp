#include "server/hall/admin/admin.hpp"

namespace dicehall::admin {
namespace {

std::optional<Time> read_until(const Request& request, const JsonValue& message) {
  constexpr std::chrono::seconds longest = std::chrono::years(10);
  const auto seconds = message.find("seconds");
  if (!seconds) return {};
  return request.services().environment.wall() +
         std::chrono::seconds(seconds->integer(1, longest.count()));
}

/// Nothing if it is no IP address.
std::optional<Address> read_address(const JsonValue& who) {
  const auto address = IpAddress::parse(who.text());
  if (address && !address->is_one_customer()) who.refuse("must be one address, not a network");
  return address ? std::optional(address->counted()) : std::nullopt;
}

/// Empty for everyone.
Address read_address_if_any(const JsonValue& message) {
  const auto who = message.find("who");
  if (!who) return "";
  if (const auto address = read_address(*who)) return *address;
  who->refuse("must be an IP address");
}

void give(const Request& request, const Order& order) {
  request.orders().give(order);
  request.outbox().write(record::OrderGiven{order});
  request.services().broadcaster.announce_orders();
  answer_done(request);
}

void restrain(const Request& request, const JsonValue& message, std::string_view kind,
              const std::string& who) {
  constexpr std::size_t max_characters = 280;
  const auto reason = message.find("reason");
  if (reason) require_plain_text("reason", reason->text(), max_characters);
  give(request,
       {std::string(kind), who, reason ? reason->text() : "", read_until(request, message)});
}

void lift(const Request& request, std::string_view kind, const std::string& who,
          const std::string& if_there_is_none) {
  if (request.orders().find(kind, who) == nullptr)
    throw Refusal(ErrorCode::bad_request, if_there_is_none);
  request.orders().lift(kind, who);
  request.outbox().write(record::OrderLifted{std::string(kind), who});
  request.services().broadcaster.announce_orders();
  answer_done(request);
}

Reply restrain_someone(Request& request, const JsonValue& message, std::string_view kind) {
  message.allow_only({"type", "who", "seconds", "reason"});
  const auto address = read_address(message["who"]);
  const std::string who = address.value_or(message["who"].text());
  if (!address) co_await known_player(request, who);
  restrain(request, message, kind, who);
}

std::string read_someone(const JsonValue& message) {
  message.allow_only({"type", "who"});
  return read_address(message["who"]).value_or(message["who"].text());
}

}  // namespace

void write_order(JsonWriter& json, const Order& order) {
  json.begin_object().field("kind", order.kind);
  if (!order.who.empty()) json.field("who", order.who);
  json.optional_field("until", unix_ms(order.until));
  if (!order.text.empty()) json.field("text", order.text);
  json.end_object();
}

Reply list_bans(Request& request, const JsonValue& message) {
  message.allow_only({"type"});
  JsonWriter json = request.begin_answer("bans");
  json.key("bans").begin_array();
  for (const Order& order : request.orders().in_force()) {
    if (order.kind == Order::ban) json.value(order.who);
  }
  request.answer(json.end_array());
  co_return;
}

Reply list_orders(Request& request, const JsonValue& message) {
  message.allow_only({"type"});
  JsonWriter json = request.begin_answer("orders");
  json.key("orders").begin_array();
  for (const Order& order : request.orders().in_force()) write_order(json, order);
  request.answer(json.end_array());
  co_return;
}

Reply ban(Request& request, const JsonValue& message) {
  return restrain_someone(request, message, Order::ban);
}

Reply unban(Request& request, const JsonValue& message) {
  lift(request, Order::ban, read_someone(message), "`who` is not banned");
  co_return;
}

Reply mute(Request& request, const JsonValue& message) {
  return restrain_someone(request, message, Order::mute);
}

Reply unmute(Request& request, const JsonValue& message) {
  lift(request, Order::mute, read_someone(message), "`who` is not muted");
  co_return;
}

Reply close_signups(Request& request, const JsonValue& message) {
  message.allow_only({"type", "who", "seconds", "reason"});
  restrain(request, message, Order::signups_closed, read_address_if_any(message));
  co_return;
}

Reply open_signups(Request& request, const JsonValue& message) {
  message.allow_only({"type", "who"});
  const Address who = read_address_if_any(message);
  lift(request, Order::signups_closed, who,
       "sign-ups have not been closed for " + (who.empty() ? "everyone" : who));
  co_return;
}

Reply post_notice(Request& request, const JsonValue& message) {
  constexpr std::size_t max_characters = 500;
  message.allow_only({"type", "text", "seconds"});
  const std::string& text = message["text"].text();
  require_plain_text("text", text, max_characters);
  const Time usual_end = request.services().environment.wall() + std::chrono::hours(1);
  give(request,
       {std::string(Order::notice), "", text, read_until(request, message).value_or(usual_end)});
  co_return;
}

Reply withdraw_notice(Request& request, const JsonValue& message) {
  message.allow_only({"type"});
  lift(request, Order::notice, "", "no notice stands");
  co_return;
}

}  // namespace dicehall::admin
