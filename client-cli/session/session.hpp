#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "client-cli/net/download.hpp"
#include "client-cli/net/link.hpp"
#include "client-cli/session/identity.hpp"
#include "client-cli/session/reading.hpp"
#include "client-cli/session/refusal.hpp"
#include "client-cli/session/server_catalog.hpp"

namespace dicehall::client {

void tell_standard_error(const std::string& line);
/// For an answer or a refusal that does not matter.
inline constexpr auto unheeded = [](const auto& /*answer*/) {};

/// What a request does when it meets `rate_limited` or `unavailable`. Chat and analysis give up,
/// so that they hold up no move.
enum class Patience : std::uint8_t { waits, gives_up };

/// A player's standing with a server. It fetches the games, says hello, connects again when the
/// link drops, and sends every request until it is answered. What it cannot recover from, it throws
/// out of the loop.
class Session {
 public:
  struct Handlers {
    std::function<void(const std::string&)> notice = tell_standard_error;
    /// If set, it takes the operator's notice from `notice`: each once, however often the link
    /// drops, and then an empty text when none stands any more.
    std::function<void(const std::string&)> operator_says;
    /// If set, it is called once the games are known, and nobody signs in.
    std::function<void()> instead_of_hello;
  };

  using Heard = std::function<void(const JsonValue& message)>;

  /// A Channel's ear.
  struct Listener {
    std::optional<TableId> table;
    std::function<void()> online = [] {};
    std::map<std::string_view, Heard> by_type;
  };

  Session(Loop& loop, Account account, Handlers handlers);
  Session(Loop& loop, Account account);

  /// Listeners are told in the order in which they came, for as long as they live.
  void add_listener(std::weak_ptr<Listener> listener);

  /// The request must be safe to repeat. Returns its id.
  template <class Answer, Typed Request>
  std::int64_t ask(const Request& request, std::function<void(const Answer&)> answered,
                   Refused refused = throw_refusal, Patience patience = Patience::waits) {
    const auto read = [answered = std::move(answered)](const JsonValue& answer) {
      answered(read_message<Answer>(answer));
    };
    return add_request(
        {Request::type, request_text(request, last_id_ + 1), read, std::move(refused), patience});
  }
  /// For a request whose outcome does not matter.
  void post(const Typed auto& request) { ask<JsonValue>(request, unheeded, unheeded); }
  bool awaits(std::int64_t id) const { return unanswered_.contains(id); }
  /// Stops waiting for an answer, and sending the request again.
  void forget(std::int64_t id) { unanswered_.erase(id); }

  /// The server's games; this build's until it has answered.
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
  /// What the server calls the player.
  const std::string& name() const { return name_; }
  const std::string& player() const { return player_; }
  /// Whether the player hides what others say. The device keeps that between runs.
  bool mutes_chat() const { return mutes_chat_; }
  void mute_chat(bool is_muted);
  /// As they were at the last welcome.
  const message::OwnTables& own_tables() const { return own_tables_; }

 private:
  struct Unanswered {
    std::string_view type;
    std::string text;
    Heard answered;
    Refused refused;
    Patience patience;
    std::chrono::steady_clock::time_point asked = std::chrono::steady_clock::now();
  };

  std::int64_t add_request(Unanswered request);
  void connect();
  void ask_for_games();
  void receive_games(const JsonValue& message);
  void say_hello();
  void receive(const JsonValue& message);
  void tell_listeners(const JsonValue& message) const;
  void receive_answer(std::int64_t id, const JsonValue& answer);
  void receive_greeting(const JsonValue& message);
  void take_welcome(const message::Welcome& welcome);
  void await_the_right_store();
  /// Takes the operator's notice that stands now, if any.
  void note_notice(const std::optional<message::StandingNotice>& notice);
  void note_name(const std::string& name);
  void lose_link(const std::string& reason);
  /// For an error that will pass: does `again` after a wait, on this link.
  bool retry_if_passing(const message::Error& error, std::function<void()> again);
  void retry_after(std::chrono::milliseconds wait, std::function<void()> again);
  void send(const std::string& text) const;

  Loop& loop_;
  Account account_;
  ServerAddress public_address_ = account_.server;
  Handlers handlers_;
  std::vector<std::weak_ptr<Listener>> listeners_;
  Catalog catalog_;
  Identity identity_{account_};
  std::string name_ = account_.name;
  std::string player_;
  std::optional<std::string> notice_id_;  ///< Of the operator's notice that stands.
  message::OwnTables own_tables_;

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

}  // namespace dicehall::client
