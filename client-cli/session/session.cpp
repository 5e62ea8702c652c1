#include "client-cli/session/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/session/state_file.hpp"
#include "common/crypto/crypto.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "server/games/built_in_catalog.hpp"

namespace dicehall::client {
namespace {

using std::chrono::milliseconds;

/// Ids start at random, so that an update caused by an earlier run is not taken for an answer.
std::int64_t first_request_id() {
  const Bytes32 random = random_bytes();
  return (random[0] * 65'536L + random[1] * 256L + random[2]) * 100;
}

/// Doubles up to five seconds, with jitter so that a restarted server is not met by all at once.
milliseconds back_off(int failures) {
  const milliseconds full =
      std::min(milliseconds(200) * (1L << std::min(failures, 5)), milliseconds(5000));
  return full / 2 + full * random_bytes()[0] / 512;
}

/// It is there for as long as the player has chat muted.
std::filesystem::path mute_file(const std::string& player) {
  return state_file(player, ".muted");
}

std::optional<ServerAddress> announced_address(const JsonValue& welcome) {
  try {
    const auto url = welcome.find("public_url");
    return url ? std::optional(ServerAddress::parse(url->text())) : std::nullopt;
  } catch (const BadInput&) {
    return {};
  }
}

/// How long to wait before asking again; nothing if the error will not pass. A bot sits out closed
/// sign-ups and a ban that has an end, and asks now and then, since either may be lifted early.
std::optional<milliseconds> time_to_pass(const JsonValue& error, bool is_bot) {
  const std::string& code = error["code"].text();
  if (code == "unavailable" || code == "rate_limited") {
    const auto wait = error.find("retry_after_ms");
    return milliseconds(wait ? wait->integer<int>(0) : 1000);
  }
  constexpr milliseconds longest{30'000};
  constexpr milliseconds overdue{5000};
  const auto until = error.find("until");
  if (!is_bot || !(code == "signups_closed" || (code == "banned" && until))) return {};
  if (!until) return longest;
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const auto left = milliseconds(until->integer(0)) - std::chrono::floor<milliseconds>(now);
  return left.count() < 0 ? overdue : std::min(left, longest) + milliseconds(250);
}

}  // namespace

std::string no_server_text(const ServerAddress& server, const std::string& reason) {
  const std::string advice =
      server.has_unusual_path()
          ? fmt::format("For a hall under that path, end it with a slash: --server {}/",
                        server.url())
      : server.is_tls_implied
          ? "For a server without TLS, give its port: --server " + server.in_clear().brief()
          : "Start one with `./dev run` or `dicehall-server`, or name another with --server.";
  return fmt::format("no Dicehall server answers at {} ({}).\n{}", server.url(), reason, advice);
}

std::string operator_text(const std::string& notice) {
  return "The operator says: " + notice;
}

Session::Session(Loop& loop, Account account, Handlers handlers)
    : loop_(loop),
      account_(std::move(account)),
      handlers_(std::move(handlers)),
      catalog_(built_in_catalog()),
      last_id_(first_request_id()) {
  connect();
}

std::int64_t Session::request(std::string_view type, const Fields& fields, Answered answered,
                              Patience patience) {
  JsonWriter json;
  fields(json.begin_message(type).field("id", ++last_id_));
  const Unanswered& added = unanswered_[last_id_] = {std::string(type), json.end_object().take(),
                                                     std::move(answered), patience};
  if (online_) send(added.text);
  return last_id_;
}

bool Session::is_slow() const {
  return !unanswered_.empty() &&
         std::chrono::steady_clock::now() - unanswered_.begin()->second.asked > milliseconds(500);
}

void Session::mute_chat(bool is_muted) {
  mutes_chat_ = is_muted;
  std::error_code ignored;
  if (!is_muted) {
    std::filesystem::remove(mute_file(player_), ignored);
  } else if (const auto failure = save_state(mute_file(player_), "")) {
    handlers_.notice("The mute lasts only for this run: " + *failure);
  }
}

void Session::connect() {
  ++links_opened_;
  identity_.start_over();
  link_ =
      Link::open(loop_, account_.server,
                 {.opened = [this] { ask_for_games(); },
                  .received = [this](std::string_view text) { receive(JsonValue::parse(text)); },
                  .closed = [this](const std::string& reason) { lose_link(reason); }});
}

/// On every link, since the server may have come back with more.
void Session::ask_for_games() {
  awaits_games_ = true;
  send(R"({"type":"games"})");
}

void Session::receive_games(const JsonValue& message) {
  if (retry_if_passing(message, [this] { ask_for_games(); })) return;
  throw_if_error(message);
  if (message["type"].text() != "games") return;
  catalog_ = printable_catalog(message);
  awaits_games_ = false;
  handlers_.instead_of_hello ? handlers_.instead_of_hello() : say_hello();
}

void Session::say_hello() {
  send(identity_.hello());
}

void Session::receive(const JsonValue& message) {
  if (!online_) {
    awaits_games_ ? receive_games(message) : receive_greeting(message);
    return;
  }
  const std::string& type = message["type"].text();
  if (type == "notice" || type == "notice_withdrawn") {
    note_notice(type == "notice" ? std::optional(message) : std::nullopt);
    return;
  }
  if (type == "renamed") note_name(printable(message["name"].text()));
  const auto re = message.find("re");
  if (!re) {
    handlers_.message(message);
    return;
  }
  const std::int64_t id = re->integer();
  const auto send_again = [this, id] {
    if (unanswered_.contains(id)) send(unanswered_.at(id).text);
  };
  if (!unanswered_.contains(id)) return;
  if (unanswered_.at(id).patience == Patience::waits && retry_if_passing(message, send_again))
    return;
  unanswered_.extract(id).mapped().answered(message);
}

void Session::receive_greeting(const JsonValue& message) {
  if (retry_if_passing(message, [this] { say_hello(); })) return;
  if (is_error(message)) {
    identity_.has_more_to_try(message) ? say_hello() : await_the_right_store();
  }
  if (message["type"].text() != "welcome") return;

  if (const auto failure = identity_.welcomed(message))
    handlers_.notice("Your token cannot be kept, so a later run will be a new player: " + *failure);
  if (!player_.empty()) handlers_.notice("Connected again.");
  note_name(printable(message["name"].text()));
  note_notice(message.find("notice"));
  if (std::exchange(player_, message["player"].text()) != message["player"].text()) {
    std::error_code ignored;
    mutes_chat_ = std::filesystem::exists(mute_file(player_), ignored);
  }
  tables_ = message["tables"].texts();
  invitations_ = message["invitations"].texts();
  public_address_ = announced_address(message).value_or(account_.server);
  failures_in_a_row_ = 0;
  told_to_wait_ = told_of_refusal_ = false;
  online_ = true;
  const std::int64_t last_before = last_id_;
  handlers_.online();
  if (once_online_) std::exchange(once_online_, {})();
  for (const auto& [id, request] : unanswered_) {
    if (id <= last_before) send(request.text);
  }
}

/// Nobody is there to start a bot again, so one that has been playing asks now and then.
void Session::await_the_right_store() {
  if (player_.empty() || !account_.runs_unattended())
    throw std::runtime_error(identity_.refusal_text());
  if (!std::exchange(told_of_refusal_, true))
    handlers_.notice("Waiting, since " + identity_.refusal_text());
  retry_after(std::chrono::seconds(30), [this] { say_hello(); });
}

void Session::note_notice(const std::optional<JsonValue>& notice) {
  if (!notice) {
    notice_id_.reset();
    if (handlers_.operator_says) handlers_.operator_says("");
    return;
  }
  const std::string& id = (*notice)["id"].text();
  if (std::exchange(notice_id_, id) == id) return;
  const std::string text = printable((*notice)["text"].text());
  handlers_.operator_says ? handlers_.operator_says(text) : handlers_.notice(operator_text(text));
}

/// A change that this session has not asked for is the operator's, or another device's.
void Session::note_name(const std::string& name) {
  const bool is_asked = std::ranges::any_of(
      unanswered_, [](const auto& request) { return request.second.type == "rename"; });
  if (std::exchange(name_, name) != name && !player_.empty() && !is_asked)
    handlers_.notice("Your name is now " + name + ".");
}

void Session::lose_link(const std::string& reason) {
  if (player_.empty() && !account_.runs_unattended())
    throw std::runtime_error(no_server_text(account_.server, reason));
  if (player_.empty() && failures_in_a_row_ == 0 && !told_to_wait_) {
    handlers_.notice(fmt::format("No Dicehall server answers at {} ({}). Waiting for one...",
                                 account_.server.url(), reason));
  }
  if (std::exchange(online_, false)) {
    handlers_.notice(fmt::format("The connection is lost ({}). Reconnecting...", reason));
  }
  link_.reset();
  loop_.after(back_off(failures_in_a_row_++), [this] { connect(); });
}

bool Session::retry_if_passing(const JsonValue& message, std::function<void()> again) {
  const auto wait =
      is_error(message) ? time_to_pass(message, account_.runs_unattended()) : std::nullopt;
  if (!wait) return false;
  if (!std::exchange(told_to_wait_, true)) {
    handlers_.notice("Waiting, since the server says: " + error_text(message));
  }
  retry_after(*wait, std::move(again));
  return true;
}

void Session::retry_after(milliseconds wait, std::function<void()> again) {
  loop_.after(wait, [this, link = links_opened_, again = std::move(again)] {
    if (link == links_opened_) again();
  });
}

void Session::send(const std::string& text) const {
  if (const auto link = link_.lock()) link->send(text);
}

}  // namespace dicehall::client
