#include "tests/simulation/auditor.hpp"

#include <fmt/format.h>

#include "common/proofs/proof.hpp"
#include "common/text/text.hpp"
#include "server/offline/replay.hpp"

namespace dicehall::simulation {
namespace {

/// Follows each balance through the events alone, and compares it with the state.
void check_credits(const JsonValue& header, const std::vector<std::string>& updates) {
  constexpr std::int64_t cap = 1'000'000'000;
  const bool top_up = header["options"]["top_up"].boolean();
  std::vector<std::pair<std::string, std::int64_t>> seats;
  std::map<std::string, std::int64_t> departed;
  for (const JsonValue& seat : header["seats"].items()) {
    seats.emplace_back(seat.is_null() ? "" : seat["player"].text(), 10);
  }
  for (const std::string& text : updates) {
    const JsonValue update = JsonValue::parse(text);
    for (const JsonValue& event : update["events"].items()) {
      if (!event.find("seat")) continue;
      auto& [player, credits] = seats.at(Seat::read(event["seat"]).index);
      const std::string& type = event["type"].text();
      if (type == "seated") player = event["player"].text();
      if (type == "seated") credits = departed.contains(player) ? departed[player] : 10;
      if (type == "unseated" && !top_up) departed[player] = credits;
      if (type == "reset") credits = 10;
      if (type == "credits_added") credits += event["amount"].integer();
      if (type == "settled") {
        credits = std::min(cap, credits + event["paid"].integer() - event["staked"].integer());
      }
    }
    const auto shown = update["state"]["seats"].items();
    for (std::size_t i = 0; i < shown.size(); ++i) {
      promise(shown[i].is_null() || shown[i]["credits"].integer() == seats[i].second,
              "credits add up", text);
    }
  }
}

}  // namespace

void promise(bool holds, std::string_view statement, std::string_view evidence) {
  if (!holds) throw std::logic_error(fmt::format("broken promise: {}\n{}", statement, evidence));
}

void Auditor::check_message(const JsonValue& message, const std::string& text) {
  check_secrets(message, text);
  const std::string& type = message["type"].text();
  if (type == "welcome") {
    promise(store_.queries().player_with_token(sha256(message["token"].text())).has_value(),
            "a player is stored before being welcomed", text);
  }
  if (type != "joined" && type != "update") return;
  const TableId table = read_table_id(message["table"]);
  const Seq seq = message["seq"].integer();
  if (type == "update") {
    check_update(table, message, text);
    return;
  }
  promise(seq == 0 ? store_.queries().table(table).has_value()
                   : !store_.queries().updates(table, seq - 1, seq).empty(),
          "a snapshot is on disk before it is shown", text);
}

void Auditor::check_update(TableId table, const JsonValue& update, const std::string& text) {
  const Seq seq = update["seq"].integer();
  const std::size_t hash = std::hash<std::string>()(text);
  const auto [known, is_new] = announced_[table].emplace(seq, hash);
  promise(known->second == hash, "an announced update never changes", text);
  if (!is_new) return;
  promise(store_.queries().updates(table, seq - 1, seq) == std::vector{text},
          "an update is on disk before it is announced", text);
  if (update.find("cause")) ++actions_;
}

void Auditor::check_secrets(const JsonValue& message, std::string_view text) {
  const auto commit = message.find("commit");
  if (commit) commits_.insert(commit->text());
  const auto proof = message.find("proof");
  for (const std::string_view piece : split(text, "\"")) {
    const auto secret = from_hex(piece);
    if (!secret || !commits_.contains(commit_to(*secret))) continue;
    promise(proof && (*proof)["secret"].text() == piece &&
                text.find("\"rolled\"") != std::string_view::npos &&
                (!commit || commit->text() != commit_to(*secret)),
            "a secret comes out with its roll and no sooner", text);
  }
}

void Auditor::check_logs() {
  for (const auto& [table, hashes] : announced_) {
    const auto updates = store_.queries().updates(table, 0, hashes.rbegin()->first);
    for (const auto& [seq, hash] : hashes) {
      promise(seq <= std::ssize(updates) && std::hash<std::string>()(updates[seq - 1]) == hash,
              "no announced update is lost", table.to_string());
    }
    const std::string header = store_.queries().table(table).value().header;
    std::string log = header;
    for (const std::string& text : updates) {
      log += "\n" + text;
      const JsonValue update = JsonValue::parse(text);
      const auto cause = update.find("cause");
      if (const auto id = cause ? cause->find("id") : std::nullopt) {
        promise(applied_.try_emplace(id->integer(), table, update["seq"].integer()).second,
                "no action is applied twice", text);
      }
    }
    replay_log(table.to_string(), log);
    const JsonValue described = JsonValue::parse(header);
    if (described["game"].text() == "chuck") check_credits(described, updates);
  }
}

}  // namespace dicehall::simulation
