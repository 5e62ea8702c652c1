#pragma once

#include <map>
#include <set>
#include <string>

#include "common/json/json_value.hpp"
#include "server/store/store.hpp"

namespace dicehall::simulation {

/// Throws std::logic_error unless the promise holds.
void promise(bool holds, std::string_view statement, std::string_view evidence = "");

/// Sees everything that any client is sent, and holds the server to its promises.
class Auditor {
 public:
  explicit Auditor(Store& store) : store_(store) {}

  /// Call it at the moment of sending.
  void check_message(const JsonValue& message, const std::string& text);
  /// Checks the store against all that was ever announced.
  void check_logs();

  std::int64_t actions() const { return actions_; }

 private:
  void check_update(TableId table, const JsonValue& update, const std::string& text);
  void check_secrets(const JsonValue& message, std::string_view text);

  Store& store_;
  std::map<TableId, std::map<Seq, std::size_t>> announced_;  ///< Hashes of the texts.
  std::map<std::int64_t, std::pair<TableId, Seq>> applied_;  ///< By the id of the request.
  std::set<std::string> commits_;
  std::int64_t actions_ = 0;
};

}  // namespace dicehall::simulation
