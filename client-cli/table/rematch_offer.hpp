#pragma once

#include "client-cli/table/distant_table.hpp"

namespace dicehall::client {

/// The offer to play a finished game again, which is itself a table.
class RematchOffer {
 public:
  /// `told` is called whenever the offer is heard of, with a sentence if that is news.
  RematchOffer(Session& session, std::function<void(const std::string&)> told);

  /// Takes a `joined` of the finished table.
  void look_in(const JsonValue& joined);
  /// Takes any message; `finished` is the id of the finished table.
  void receive(const JsonValue& message, const std::string& finished);

  bool is_settled() const { return !table_ || table_->is_answered(); }
  /// Such as "Bob asks for a rematch, which is unrated."; empty unless an offer stands.
  const std::string& text() const { return text_; }

 private:
  void watch(const std::string& id);
  void reconsider();

  Session& session_;
  std::function<void(const std::string&)> told_;
  std::optional<DistantTable> table_;
  std::string text_;
};

}  // namespace dicehall::client
