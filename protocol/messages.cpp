#include "protocol/messages.hpp"

#include "protocol/events.hpp"

namespace dicehall {

std::string Refusal::to_message(RequestId re) const {
  message::Error error{.code = code_, .message = what()};
  // Such a message is "`field` problem", and a form shows the problem beside the field.
  if (const auto end = error.message.find("` ");
      error.message.starts_with('`') && end != std::string::npos) {
    error.field = error.message.substr(1, end - 1);
    error.problem = error.message.substr(end + 2);
  }
  if (retry_after_) error.retry_after_ms = retry_after_->count();
  if (grounds_ && !grounds_->reason.empty()) error.reason = grounds_->reason;
  if (grounds_) error.until = grounds_->until;
  return message_text(error, re);
}

bool message::Update::has_roll() const {
  return std::ranges::any_of(
      events, [](const JsonValue& told) { return told["type"].text() == event::Rolled::type; });
}

}  // namespace dicehall
