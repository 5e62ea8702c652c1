#include "protocol/requests.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/crypto/crypto.hpp"
#include "common/text/text.hpp"
#include "protocol/refusal.hpp"

namespace dicehall {
namespace {

using namespace request;

std::optional<std::string> optional_text(const JsonValue& message, std::string_view key) {
  const auto value = message.find(key);
  return value ? std::optional(value->text()) : std::nullopt;
}

std::optional<std::int64_t> optional_count(const JsonValue& message, std::string_view key) {
  const auto value = message.find(key);
  return value ? std::optional(value->integer(0)) : std::nullopt;
}

std::vector<std::string> read_bots(const JsonValue& message) {
  const auto bots = message.find("bots");
  return bots ? bots->texts() : std::vector<std::string>{};
}

std::string read_rated_game(const JsonValue& message) {
  return optional_text(message, "game").value_or(std::string(default_game));
}

AnyRequest read_hello(const JsonValue& message) {
  message.allow_only({"type", "id", "name", "token", "password", "bot", "code"});
  Hello hello{optional_text(message, "name"), optional_text(message, "token"),
              optional_text(message, "password")};
  if (const auto bot = message.find("bot")) hello.bot = bot->boolean();
  hello.code = optional_text(message, "code");
  if (hello.code && hello.token) message["code"].refuse("cannot be given together with `token`");
  if (!hello.name && !hello.token && !hello.code)
    message.refuse("needs a `name`, or a `token` to come back");
  return hello;
}

std::optional<std::string> read_creation_key(const JsonValue& message) {
  constexpr std::size_t max_characters = 128;
  auto key = optional_text(message, "key");
  if (key && !is_plain_text(*key, max_characters))
    message["key"].refuse(fmt::format("must be 1 to {} printable characters", max_characters));
  return key;
}

AnyRequest read_create(const JsonValue& message) {
  message.allow_only({"type", "id", "game", "seats", "options", "bots", "lineup", "players",
                      "private", "turn_seconds", "practice", "key"});
  Create create{.game = message["game"].text(),
                .options = message.find("options"),
                .bots = read_bots(message),
                .key = read_creation_key(message)};
  if (const auto seats = message.find("seats")) create.seats = seats->integer(1, max_seats);
  if (const auto hidden = message.find("private")) create.is_private = hidden->boolean();
  if (const auto practice = message.find("practice")) create.practice = Practice::read(*practice);
  if (const auto seconds = message.find("turn_seconds")) {
    create.turn_time = std::chrono::seconds(seconds->integer(0, max_turn_seconds));
  }
  if (const auto lineup = message.find("lineup")) {
    if (!create.bots.empty()) lineup->refuse("cannot be given together with `bots`");
    create.lineup = lineup->texts_or_nulls(max_seats);
  }
  if (const auto players = message.find("players")) {
    if (!create.lineup.empty()) players->refuse("cannot be given together with `lineup`");
    create.players = players->texts_or_nulls(max_seats);
  }
  return create;
}

AnyRequest read_create_tournament(const JsonValue& message) {
  message.allow_only({"type", "id", "name", "game", "options", "turn_seconds", "wait_seconds",
                      "games_per_pair", "system", "rounds", "house", "starts_with", "key"});
  return CreateTournament{message, read_creation_key(message)};
}

AnyRequest read_withdraw(const JsonValue& message) {
  message.allow_only({"type", "id", "table", "player"});
  auto player = optional_text(message, "player");
  return Withdraw{read_table_id(message["table"]), std::move(player)};
}

AnyRequest read_tournament(const JsonValue& message) {
  message.allow_only({"type", "id", "table", "games_of", "cross_table"});
  auto games_of = optional_text(message, "games_of");
  const bool cross_table = message.find("cross_table") && message["cross_table"].boolean();
  return Tournament{read_table_id(message["table"]), std::move(games_of), cross_table};
}

AnyRequest read_start(const JsonValue& message) {
  message.allow_only({"type", "id", "table", "bots"});
  return Start{read_table_id(message["table"]), read_bots(message)};
}

Backlog read_backlog(const JsonValue& message) {
  Backlog backlog{optional_count(message, "since")};
  if (const auto recent = message.find("recent"))
    backlog.recent = recent->integer(0, Backlog::max_recent);
  return backlog;
}

AnyRequest read_join(const JsonValue& message) {
  message.allow_only({"type", "id", "table", "since", "recent"});
  const Backlog backlog = read_backlog(message);
  return Join{read_table_id(message["table"]), backlog};
}

AnyRequest read_watch(const JsonValue& message) {
  message.allow_only({"type", "id", "table", "since", "recent", "passive"});
  const Backlog backlog = read_backlog(message);
  const bool passive = message.find("passive") && message["passive"].boolean();
  return Watch{read_table_id(message["table"]), backlog, passive};
}

AnyRequest read_recovery_key(const JsonValue& message) {
  message.allow_only({"type", "id", "key"});
  return RecoveryKey{optional_text(message, "key")};
}

AnyRequest read_rename(const JsonValue& message) {
  message.allow_only({"type", "id", "name"});
  return Rename{message["name"].text()};
}

AnyRequest read_report(const JsonValue& message) {
  message.allow_only({"type", "id", "table", "player", "reason"});
  auto reason = optional_text(message, "reason");
  const std::string& player = message["player"].text();
  return request::Report{read_table_id(message["table"]), player, std::move(reason)};
}

template <class AboutTable>
AnyRequest read_table_only(const JsonValue& message) {
  message.allow_only({"type", "id", "table"});
  return AboutTable{read_table_id(message["table"])};
}

AnyRequest read_list(const JsonValue& message) {
  message.allow_only({"type", "id", "game", "after"});
  List list{optional_text(message, "game")};
  if (const auto after = message.find("after")) {
    list.after = TableId::parse(after->text());
    if (!list.after) after->refuse("must be the `next` of an earlier answer");
  }
  return list;
}

AnyRequest read_act(const JsonValue& message) {
  Act act{.action = Action::read(message, {"type", "id", "table", "step", "entropy", "seal"}),
          .step = optional_count(message, "step"),
          .entropy = read_entropy(message),
          .seal = read_seal(message)};
  act.table = read_table_id(message["table"]);
  return act;
}

AnyRequest read_chat(const JsonValue& message) {
  message.allow_only({"type", "id", "table", "text"});
  const std::string& text = message["text"].text();
  return Chat{read_table_id(message["table"]), text};
}

AnyRequest read_queue(const JsonValue& message) {
  message.allow_only(
      {"type", "id", "game", "bots", "house", "house_after_seconds", "house_turn_seconds"});
  Queue queue{.game = read_rated_game(message), .house = optional_text(message, "house")};
  if (const auto bots = message.find("bots")) queue.meet_bots = bots->boolean();
  if (const auto wait = message.find("house_after_seconds")) {
    queue.house_after = std::chrono::seconds(wait->integer(0, 3600));
  }
  if (const auto seconds = message.find("house_turn_seconds"))
    queue.house_turn_time = std::chrono::seconds(seconds->integer(0, max_turn_seconds));
  return queue;
}

AnyRequest read_leaderboard(const JsonValue& message) {
  message.allow_only({"type", "id", "game"});
  return Leaderboard{read_rated_game(message)};
}

AnyRequest read_history(const JsonValue& message) {
  message.allow_only({"type", "id", "before", "game", "all"});
  History history{optional_count(message, "before"), optional_text(message, "game")};
  if (const auto all = message.find("all")) history.all = all->boolean();
  if (history.all && history.game) message["all"].refuse("cannot be given together with `game`");
  return history;
}

template <class WithoutFields>
AnyRequest read_bare(const JsonValue& message) {
  message.allow_only({"type", "id"});
  return WithoutFields{};
}

struct Reader {
  std::string_view type;
  AnyRequest (*read)(const JsonValue&);
};

constexpr std::array readers{
    Reader{"act", read_act},
    Reader{"hello", read_hello},
    Reader{"create", read_create},
    Reader{"start", read_start},
    Reader{"join", read_join},
    Reader{"watch", read_watch},
    Reader{"leave", read_table_only<Leave>},
    Reader{"list", read_list},
    Reader{"stats", read_table_only<Stats>},
    Reader{"chat", read_chat},
    Reader{"rematch", read_table_only<Rematch>},
    Reader{"analysis", read_table_only<Analysis>},
    Reader{"queue", read_queue},
    Reader{"unqueue", read_bare<Unqueue>},
    Reader{"leaderboard", read_leaderboard},
    Reader{"history", read_history},
    Reader{"games", read_bare<Games>},
    Reader{"preview", read_table_only<Preview>},
    Reader{"mine", read_bare<Mine>},
    Reader{"link", read_bare<Link>},
    Reader{"recovery_key", read_recovery_key},
    Reader{"sign_out_others", read_bare<SignOutOthers>},
    Reader{"rename", read_rename},
    Reader{"create_tournament", read_create_tournament},
    Reader{"enter", read_table_only<Enter>},
    Reader{"withdraw", read_withdraw},
    Reader{"call_off", read_table_only<CallOff>},
    Reader{"tournament", read_tournament},
    Reader{"report", read_report},
};

}  // namespace

Practice Practice::read(const JsonValue& json) {
  json.allow_only({"dice", "seed", "skip"});
  Practice practice;
  if (const auto seed = json.find("seed")) practice.seed = seed->integer();
  if (const auto skip = json.find("skip")) practice.skip = skip->integer<int>(0, 1000);
  if (const auto dice = json.find("dice")) {
    const auto items = dice->items();
    const bool one_bare_list = !items.empty() && !items.front().is_array();
    for (const JsonValue& script : one_bare_list ? std::vector{*dice} : dice->items(max_seats)) {
      script.items(max_script_length);
      practice.scripts.push_back(script.integers());
    }
  }
  return practice;
}

void Practice::write(JsonWriter& json) const {
  json.begin_object().field("dice", scripts).optional_field("seed", seed);
  json.field("skip", skip).end_object();
}

std::optional<std::size_t> number_of_request(std::string_view type) {
  static_assert(readers.size() <= 64);
  const auto* found = std::ranges::find(readers, type, &Reader::type);
  return found == readers.end() ? std::nullopt
                                : std::optional<std::size_t>(found - readers.begin());
}

RequestId read_request_id(const JsonValue& message) {
  const auto id = message.find("id");
  return id ? RequestId(id->integer()) : std::nullopt;
}

AnyRequest read_request(const JsonValue& message) {
  const JsonValue type = message["type"];
  for (const Reader& reader : readers) {
    if (reader.type == type.text()) return reader.read(message);
  }
  std::string known;
  for (const Reader& reader : readers) known += fmt::format(", {}", reader.type);
  type.refuse(fmt::format("is {}, but must be one of:{}", in_quotes(type.text()), known.substr(1)));
}

TableId read_table_id(const JsonValue& json) {
  if (const auto id = TableId::parse(json.text())) return *id;
  throw Refusal(
      ErrorCode::no_such_table,
      fmt::format("there is no table {}; an id looks like K7QM-2XWD", in_quotes(json.text())));
}

bool is_valid_entropy(std::string_view entropy) {
  constexpr std::size_t max_length = 64;
  return !entropy.empty() && entropy.size() <= max_length &&
         std::ranges::all_of(entropy, [](char c) {
           return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ||
                  c == '_' || c == '-';
         });
}

std::optional<std::string> read_entropy(const JsonValue& act_or_cause) {
  auto entropy = optional_text(act_or_cause, "entropy");
  if (entropy && !is_valid_entropy(*entropy)) {
    act_or_cause["entropy"].refuse("must be 1 to 64 of A-Z, a-z, 0-9, _ and -");
  }
  return entropy;
}

std::optional<std::string> read_seal(const JsonValue& act_or_cause) {
  auto seal = optional_text(act_or_cause, "seal");
  if (seal && !from_hex(*seal))
    act_or_cause["seal"].refuse("must be a SHA-256, as 64 hexadecimal digits");
  return seal;
}

}  // namespace dicehall
