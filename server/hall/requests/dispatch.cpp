#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

/// A message, or why it is refused.
struct Arrival {
  std::optional<JsonValue> message;
  std::optional<Refusal> refusal;
  Pacer::Lane lane = Pacer::Lane::requests;
};

/// Even what is not JSON counts as a request, and a refusal for that carries the id if it can.
Arrival read_and_count(Request& request, std::string_view text) {
  Arrival arrival;
  try {
    arrival.message = JsonValue::parse(text, request.settings().request_depth());
    request.set_id(read_request_id(*arrival.message));
    if ((*arrival.message)["type"].text() == "act") arrival.lane = Pacer::Lane::actions;
  } catch (const JsonError& error) {
    arrival.refusal.emplace(error);
  }
  try {
    request.services().sessions.count_request(request.session());
  } catch (const Refusal& too_many) {
    return {.refusal = too_many};
  }
  return arrival;
}

void require_hello(const Session& session, const JsonValue& message) {
  if (session.player()) return;
  const std::string& type = message["type"].text();
  if (type == "hello" || type == "games" || !is_request_type(type)) return;
  throw Refusal(ErrorCode::hello_first, R"(first send {"type":"hello","name":"..."})");
}

}  // namespace

Reply dispatch(Request& request, std::string_view text) {
  const Arrival arrival = read_and_count(request, text);
  co_await request.pay(arrival.lane, Pacer::usual_bytes + text.size());
  if (arrival.refusal) throw Refusal(*arrival.refusal);
  request.begin();
  const JsonValue& message = *arrival.message;
  if (request.session().is_operator()) {
    co_await administer(request, message);
    co_return;
  }
  require_hello(request.session(), message);
  const AnyRequest asked = read_request(message);
  const auto call_handler = [&request](const auto& specific) { return handle(request, specific); };
  co_await std::visit(call_handler, asked);
}

}  // namespace dicehall
