#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

/// Even what is not JSON counts as a request, and a refusal for that carries the id if it can.
JsonValue read_and_count(Request& request, std::string_view text) {
  std::optional<JsonValue> message;
  std::exception_ptr unreadable;
  try {
    message = JsonValue::parse(text, request.settings().request_depth());
    request.set_id(read_request_id(*message));
  } catch (const JsonError&) {
    unreadable = std::current_exception();
  }
  request.services().sessions.count_request(request.session());
  if (unreadable) std::rethrow_exception(unreadable);
  return std::move(*message);
}

void require_hello(const Session& session, const JsonValue& message) {
  if (session.player()) return;
  const std::string& type = message["type"].text();
  if (type == "hello" || !is_request_type(type)) return;
  throw Refusal(ErrorCode::hello_first, R"(first send {"type":"hello","name":"..."})");
}

}  // namespace

Reply dispatch(Request& request, std::string_view text) {
  const JsonValue message = read_and_count(request, text);
  if (!request.outbox().is_available()) throw request.outbox().unavailability();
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
