#include "client-cli/session/session.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "client-cli/session/state_file.hpp"
#include "common/crypto/crypto.hpp"
#include "common/files/text_file.hpp"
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

std::optional<ServerAddress> announced_address(const std::optional<std::string>& url) {
  try {
    return url ? std::optional(ServerAddress::parse(*url)) : std::nullopt;
  } catch (const BadInput&) {
    return {};
  }
}

/// How long to wait before asking again; nothing if the error will not pass. A bot sits out closed
/// sign-ups and a ban that has an end, and asks now and then, since either may be lifted early.
std::optional<milliseconds> time_to_pass(const message::Error& error, bool is_bot) {
  using enum ErrorCode;
  if (error.code == unavailable || error.code == rate_limited)
    return milliseconds(std::min<Count>(error.retry_after_ms.value_or(1000), INT32_MAX));
  constexpr milliseconds longest{30'000};
  constexpr milliseconds overdue{5000};
  const bool may_end = error.code == signups_closed || (error.code == banned && error.until);
  if (!is_bot || !may_end) return {};
  if (!error.until) return longest;
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const auto left = milliseconds(*error.until) - std::chrono::floor<milliseconds>(now);
  return left.count() < 0 ? overdue : std::min(left, longest) + milliseconds(250);
}

}  // namespace

void tell_standard_error(const std::string& line) {
  std::cerr << line + "\n";
}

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

Session::Session(Loop& loop, Account account) : Session(loop, std::move(account), {}) {}

void Session::add_listener(std::weak_ptr<Listener> listener) {
  std::erase_if(listeners_, [](const auto& one) { return one.expired(); });
  listeners_.push_back(std::move(listener));
}

std::int64_t Session::add_request(Unanswered request) {
  const Unanswered& added = unanswered_[++last_id_] = std::move(request);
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
  link_ = Link::open(loop_, account_.server,
                     {.opened = [this] { ask_for_games(); },
                      .received = [this](std::string_view text) { receive(parse_printable(text)); },
                      .closed = [this](const std::string& reason) { lose_link(reason); }});
}

/// On every link, since the server may have come back with more.
void Session::ask_for_games() {
  awaits_games_ = true;
  send(request_text(request::Games{}));
}

void Session::receive_games(const JsonValue& message) {
  if (is<message::Error>(message)) {
    const auto error = read_message<message::Error>(message);
    if (!retry_if_passing(error, [this] { ask_for_games(); })) throw_refusal(error);
  }
  if (!is<message::Games>(message)) return;
  catalog_ = Catalog(message);
  if (catalog_.games.empty()) throw std::runtime_error("the server has no games");
  awaits_games_ = false;
  handlers_.instead_of_hello ? handlers_.instead_of_hello() : say_hello();
}

void Session::say_hello() {
  send(request_text(identity_.hello()));
}

void Session::receive(const JsonValue& message) {
  if (!online_) {
    awaits_games_ ? receive_games(message) : receive_greeting(message);
    return;
  }
  if (is<message::Notice>(message)) note_notice(read_message<message::StandingNotice>(message));
  if (is<message::NoticeWithdrawn>(message)) note_notice({});
  if (is<message::Renamed>(message)) note_name(read_message<message::Renamed>(message).name);
  const auto re = message.find("re");
  re ? receive_answer(re->integer(), message) : tell_listeners(message);
}

void Session::receive_answer(std::int64_t id, const JsonValue& answer) {
  if (!awaits(id)) return;
  if (!is<message::Error>(answer)) {
    unanswered_.extract(id).mapped().answered(answer);
    return;
  }
  const auto error = read_message<message::Error>(answer);
  const auto send_again = [this, id] {
    if (awaits(id)) send(unanswered_.at(id).text);
  };
  if (unanswered_.at(id).patience == Patience::gives_up || !retry_if_passing(error, send_again))
    unanswered_.extract(id).mapped().refused(error);
}

/// From a copy of the list, since a handler may add to it.
void Session::tell_listeners(const JsonValue& message) const {
  const std::string& type = message["type"].text();
  const auto table = message.find("table");
  for (const auto& one : std::vector(listeners_)) {
    const auto listener = one.lock();
    if (!listener || !listener->by_type.contains(type)) continue;
    if (!listener->table || (table && TableId::parse(table->text()) == listener->table))
      listener->by_type.at(type)(message);
  }
}

void Session::receive_greeting(const JsonValue& message) {
  if (is<message::Welcome>(message)) take_welcome(read_message<message::Welcome>(message));
  if (!is<message::Error>(message)) return;
  const auto error = read_message<message::Error>(message);
  if (retry_if_passing(error, [this] { say_hello(); })) return;
  identity_.has_more_to_try(error) ? say_hello() : await_the_right_store();
}

void Session::take_welcome(const message::Welcome& welcome) {
  if (const auto failure = identity_.welcomed(welcome))
    handlers_.notice("Your token cannot be kept, so a later run will be a new player: " + *failure);
  if (!player_.empty()) handlers_.notice("Connected again.");
  note_name(welcome.name);
  note_notice(welcome.notice);
  if (std::exchange(player_, welcome.player) != welcome.player) {
    std::error_code ignored;
    mutes_chat_ = std::filesystem::exists(mute_file(player_), ignored);
  }
  own_tables_ = static_cast<const message::OwnTables&>(welcome);
  public_address_ = announced_address(welcome.public_url).value_or(account_.server);
  failures_in_a_row_ = 0;
  told_to_wait_ = told_of_refusal_ = false;
  online_ = true;
  const std::int64_t last_before = last_id_;
  for (const auto& one : std::vector(listeners_)) {
    if (const auto listener = one.lock()) listener->online();
  }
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

void Session::note_notice(const std::optional<message::StandingNotice>& notice) {
  if (!notice) {
    notice_id_.reset();
    if (handlers_.operator_says) handlers_.operator_says("");
    return;
  }
  if (std::exchange(notice_id_, notice->id) == notice->id) return;
  const std::string& text = notice->text;
  handlers_.operator_says ? handlers_.operator_says(text) : handlers_.notice(operator_text(text));
}

/// A change that this session has not asked for is the operator's, or another device's.
void Session::note_name(const std::string& name) {
  const bool is_asked = std::ranges::any_of(
      unanswered_, [](const auto& one) { return one.second.type == request::Rename::type; });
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

bool Session::retry_if_passing(const message::Error& error, std::function<void()> again) {
  const auto wait = time_to_pass(error, account_.runs_unattended());
  if (!wait) return false;
  if (!std::exchange(told_to_wait_, true)) {
    handlers_.notice("Waiting, since the server says: " + error_text(error));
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
