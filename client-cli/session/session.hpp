#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "client-cli/net/download.hpp"
#include "client-cli/net/link.hpp"
#include "client-cli/session/identity.hpp"
#include "client-cli/session/refusal.hpp"
#include "client-cli/session/server_catalog.hpp"
#include "common/json/json_value.hpp"
#include "common/json/json_writer.hpp"

namespace dicehall::client {

/// A player's standing with a server. It fetches the games, says hello, connects again when the
/// link drops, and sends every request until it is answered. What it cannot recover from, it throws
/// out of the loop.
class Session {
 public:
  struct Handlers {
    /// After each welcome, and before unanswered requests are sent again.
    std::function<void()> online;
    /// A message that answers no request.
    std::function<void(const JsonValue&)> message;
    std::function<void(const std::string&)> notice;
    /// If set, it takes the operator's notice from `notice`: each once, however often the link
    /// drops, and then an empty text when none stands any more.
    std::function<void(const std::string&)> operator_says;
    /// If set, it is called once the games are known, and nobody signs in.
    std::function<void()> instead_of_hello;
  };

  using Fields = std::function<void(JsonWriter&)>;
  /// Gets the answer, which may be an `error`.
  using Answered = std::function<void(const JsonValue&)>;

  /// What a request does when it meets `rate_limited` or `unavailable`. Chat and analysis give up,
  /// so that they hold up no move.
  enum class Patience : std::uint8_t { waits, gives_up };

  Session(Loop& loop, Account account, Handlers handlers);

  /// The request must be safe to repeat. Returns its id.
  std::int64_t request(std::string_view type, const Fields& fields, Answered answered,
                       Patience patience = Patience::waits);
  /// Stops waiting for an answer, and sending the request again.
  void forget(std::int64_t id) { unanswered_.erase(id); }

  /// Calls `task` after the first welcome, when `catalog` is the server's.
  void once_online(std::function<void()> task) { once_online_ = std::move(task); }

  /// The server's games, in text that is safe to print; this build's until it has answered.
  const Catalog& catalog() const { return catalog_; }
  Loop& loop() { return loop_; }
  const Account& account() const { return account_; }
  /// Where others reach the server.
  const ServerAddress& public_address() const { return public_address_; }
  bool is_online() const { return online_; }
  /// Whether a request has gone unanswered for long enough that the user should be told.
  bool is_slow() const;
  const Identity& identity() const { return identity_; }
  /// For a download as this player, once welcomed.
  Source source() const { return {account_.server, identity_.token()}; }
  /// What the server calls the player, safe to print.
  const std::string& name() const { return name_; }
  const std::string& player() const { return player_; }
  /// Whether the player hides what others say. The device keeps that between runs.
  bool mutes_chat() const { return mutes_chat_; }
  void mute_chat(bool is_muted);
  /// The unfinished tables where the player sat at the last welcome.
  const std::vector<std::string>& tables() const { return tables_; }
  /// The tables that kept a seat for the player then.
  const std::vector<std::string>& invitations() const { return invitations_; }

 private:
  struct Unanswered {
    std::string type;
    std::string text;
    Answered answered;
    Patience patience;
    std::chrono::steady_clock::time_point asked = std::chrono::steady_clock::now();
  };

  void connect();
  void ask_for_games();
  void receive_games(const JsonValue& message);
  void say_hello();
  void receive(const JsonValue& message);
  void receive_greeting(const JsonValue& message);
  void await_the_right_store();
  /// Takes the operator's notice that stands now, if any.
  void note_notice(const std::optional<JsonValue>& notice);
  void note_name(const std::string& name);
  void lose_link(const std::string& reason);
  /// For an error that will pass: does `again` after a wait, on this link.
  bool retry_if_passing(const JsonValue& message, std::function<void()> again);
  void retry_after(std::chrono::milliseconds wait, std::function<void()> again);
  void send(const std::string& text) const;

  Loop& loop_;
  Account account_;
  ServerAddress public_address_ = account_.server;
  Handlers handlers_;
  std::function<void()> once_online_;
  Catalog catalog_;
  Identity identity_{account_};
  std::string name_ = account_.name;
  std::string player_;
  std::optional<std::string> notice_id_;  ///< Of the operator's notice that stands.
  std::vector<std::string> tables_;
  std::vector<std::string> invitations_;

  std::weak_ptr<Link> link_;
  int links_opened_ = 0;
  int failures_in_a_row_ = 0;
  bool awaits_games_ = false;
  bool online_ = false;
  bool mutes_chat_ = false;
  bool told_to_wait_ = false;
  bool told_of_refusal_ = false;
  std::int64_t last_id_;
  std::map<std::int64_t, Unanswered> unanswered_;
};

std::string no_server_text(const ServerAddress& server, const std::string& reason);
/// The operator's notice as a line of text.
std::string operator_text(const std::string& notice);

/// For a request that has none.
inline void no_fields(JsonWriter& /*json*/) {}

}  // namespace dicehall::client
