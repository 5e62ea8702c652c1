#pragma once

#include "client-cli/session/session.hpp"
#include "client-cli/table/table_view.hpp"

namespace dicehall::client {

/// A table that the player keeps an eye on without being there.
class DistantTable {
 public:
  /// `changed` must not destroy this.
  DistantTable(Session& session, std::string id, std::function<void()> changed);
  ~DistantTable() { session_.forget(request_); }
  DistantTable(const DistantTable&) = delete;
  DistantTable& operator=(const DistantTable&) = delete;

  /// Must not be called while the connection is at the table, since it would take its place.
  void watch();
  /// The connection has gone to the table, or was lost.
  void lapse();
  void receive(const JsonValue& message);

  bool is_watched() const { return request_ != 0; }
  /// Whether the last `watch` has been answered, if only by a refusal.
  bool is_answered() const { return answered_; }
  /// Its `seat` is the player's, if they have one.
  const std::optional<TableView>& view() const { return view_; }

 private:
  Session& session_;
  std::string id_;
  std::function<void()> changed_;
  std::int64_t request_ = 0;
  bool answered_ = false;
  std::optional<TableView> view_;
};

}  // namespace dicehall::client
