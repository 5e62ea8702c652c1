#pragma once

#include "client-cli/session/channel.hpp"
#include "client-cli/table/table_view.hpp"

namespace dicehall::client {

/// A table that the player keeps an eye on without being there.
class DistantTable {
 public:
  /// `changed` must not destroy this.
  DistantTable(Session& session, TableId id, std::function<void()> changed);

  /// Must not be called while the connection is at the table, since it would take its place.
  void watch();
  /// The connection has gone to the table, or was lost.
  void lapse();

  bool is_watched() const { return request_ != 0; }
  /// Whether the last `watch` has been answered, if only by a refusal.
  bool is_answered() const { return is_watched() && !channel_.awaits(request_); }
  /// Its `seat` is the player's, if they have one.
  const std::optional<TableView>& view() const { return view_; }

 private:
  void follow(const message::Update& update);

  Session& session_;
  TableId id_;
  Channel channel_;
  std::int64_t request_ = 0;
  std::optional<TableView> view_;
};

}  // namespace dicehall::client
