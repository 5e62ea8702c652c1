#pragma once

#include "client-cli/table/audience.hpp"
#include "client-cli/table/distant_table.hpp"

namespace dicehall::client {

/// What follows a finished table: an offer to play again, or the host's next game.
class RematchOffer {
 public:
  RematchOffer(Session& session, TableId finished_table, Audience& audience);

  /// For an offer that stood before the client came.
  void watch(TableId id);

  bool is_settled() const {
    return !table_ || (table_->is_answered() && !(table_->view() && table_->view()->rematch));
  }
  /// Such as "Bob asks for a rematch, which is unrated."; empty unless an offer stands.
  const std::string& text() const { return text_; }

  /// Where the evening has gone on to, if it has.
  std::optional<TableId> present_table() const;

 private:
  void go_on_to(TableId id);
  void reconsider();

  Session& session_;
  Audience& audience_;
  TableId finished_;
  Channel channel_;
  std::optional<DistantTable> table_;
  std::optional<Channel> later_;  ///< Hears of a table that follows that one.
  std::string text_;
};

}  // namespace dicehall::client
