#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/json/json_error.hpp"
#include "protocol/wire.hpp"

namespace dicehall {

BOOST_DEFINE_FIXED_ENUM_CLASS(ErrorCode, std::uint8_t, bad_code, bad_json, bad_jwt, bad_password,
                              bad_request, bad_since, bad_token, banned, damaged, hello_first,
                              illegal_action, login_required, muted, no_such_player, no_such_table,
                              not_enough_credits, not_seated, not_your_turn, rate_limited,
                              signups_closed, stale_step, table_full, too_many_tables, unavailable)

inline constexpr std::size_t error_code_count =
    static_cast<std::size_t>(ErrorCode::unavailable) + 1;

/// What an order of the operator's adds to a refusal.
struct Grounds {
  std::string reason;
  std::optional<std::int64_t> until;
};

/// Why a request is turned down. Whoever throws one has changed nothing yet.
class Refusal : public std::runtime_error {
 public:
  Refusal(ErrorCode code, const std::string& message,
          std::optional<std::chrono::milliseconds> retry_after = {})
      : std::runtime_error(message), code_(code), retry_after_(retry_after) {}

  Refusal(ErrorCode code, const std::string& message, std::shared_ptr<const Grounds> grounds)
      : std::runtime_error(message), code_(code), grounds_(std::move(grounds)) {}

  explicit Refusal(const JsonError& error)
      : Refusal(error.fault() == JsonError::Fault::syntax ? ErrorCode::bad_json
                                                          : ErrorCode::bad_request,
                error.what()) {}

  /// For a trouble that will pass.
  static Refusal unavailable(const std::string& cause) {
    return {ErrorCode::unavailable, cause + " just now; try again", std::chrono::seconds(1)};
  }

  ErrorCode code() const { return code_; }
  std::optional<std::chrono::milliseconds> retry_after() const { return retry_after_; }

  /// The `error` message that answers the request `re`.
  std::string to_message(RequestId re) const;

 private:
  ErrorCode code_;
  std::optional<std::chrono::milliseconds> retry_after_;
  std::shared_ptr<const Grounds> grounds_;
};

}  // namespace dicehall
