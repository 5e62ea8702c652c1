#include "protocol/refusal.hpp"

#include "common/json/json_writer.hpp"

namespace dicehall {

std::string_view to_string(ErrorCode code) {
  // clang-format off
  switch (code) {
    case ErrorCode::bad_code: return "bad_code";
    case ErrorCode::bad_json: return "bad_json";
    case ErrorCode::bad_password: return "bad_password";
    case ErrorCode::bad_request: return "bad_request";
    case ErrorCode::bad_since: return "bad_since";
    case ErrorCode::bad_token: return "bad_token";
    case ErrorCode::banned: return "banned";
    case ErrorCode::damaged: return "damaged";
    case ErrorCode::hello_first: return "hello_first";
    case ErrorCode::illegal_action: return "illegal_action";
    case ErrorCode::muted: return "muted";
    case ErrorCode::no_such_player: return "no_such_player";
    case ErrorCode::no_such_table: return "no_such_table";
    case ErrorCode::not_enough_credits: return "not_enough_credits";
    case ErrorCode::not_seated: return "not_seated";
    case ErrorCode::not_your_turn: return "not_your_turn";
    case ErrorCode::rate_limited: return "rate_limited";
    case ErrorCode::signups_closed: return "signups_closed";
    case ErrorCode::stale_step: return "stale_step";
    case ErrorCode::table_full: return "table_full";
    case ErrorCode::too_many_tables: return "too_many_tables";
    case ErrorCode::unavailable: return "unavailable";
  }
  // clang-format on
  throw std::logic_error("unknown error code");
}

std::string Refusal::to_message(std::optional<std::int64_t> re) const {
  JsonWriter json;
  json.begin_message("error").optional_field("re", re);
  json.field("code", to_string(code_)).field("message", what());
  // Such a message is "`field` problem", and a form shows the problem beside the field.
  const std::string_view message = what();
  if (const auto end = message.find("` ");
      message.starts_with('`') && end != std::string_view::npos)
    json.field("field", message.substr(1, end - 1)).field("problem", message.substr(end + 2));
  if (retry_after_) json.field("retry_after_ms", retry_after_->count());
  if (grounds_ && !grounds_->reason.empty()) json.field("reason", grounds_->reason);
  if (grounds_) json.optional_field("until", grounds_->until);
  return json.end_object().take();
}

}  // namespace dicehall
