#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/crypto/crypto.hpp"
#include "common/json/json_value.hpp"

namespace dicehall {

/// Forty random bits, written like K7QM-2XWD in an alphabet without look-alike letters.
struct TableId {
  std::int64_t number = 0;

  static TableId from_random(const Bytes32& random);
  /// However it is typed; see `digits_of_code`.
  static std::optional<TableId> parse(std::string_view text);
  /// Throws a Refusal, as for a table that is not there.
  static TableId read(const JsonValue& json);

  std::string to_string() const;
  void write(JsonWriter& json) const { json.value(to_string()); }

  auto operator<=>(const TableId&) const = default;
};

}  // namespace dicehall

template <>
struct std::hash<dicehall::TableId> {
  std::size_t operator()(dicehall::TableId id) const { return static_cast<std::size_t>(id.number); }
};
