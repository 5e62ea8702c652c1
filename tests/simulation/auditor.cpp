// What the auditor checks while the servers run.

#include "tests/simulation/auditor.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "common/text/text.hpp"
#include "kit/proofs/proof.hpp"
#include "tests/support/declared.hpp"

namespace dicehall::simulation {

void promise(bool holds, std::string_view statement, std::string_view evidence) {
  if (!holds) throw std::logic_error(fmt::format("broken promise: {}\n{}", statement, evidence));
}

void Auditor::check_message(const JsonValue& message, const std::string& text) {
  check_secrets(message, text);
  const std::string& type = message["type"].text();
  if (type == "welcome") {
    const PlayerId& player = message["player"].text();
    const std::string& token = message["token"].text();
    players_.try_emplace(player, Known{{message["name"].text()}, token});
    promise(store_.player_with_token(sha256(token)) || is_being_deleted(player),
            "a player is stored before being welcomed", text);
  }
  if (type == "invited" || type == "tournament") announced_[TableId::read(message["table"])];
  if (type == "chat") {
    promise(message["number"].integer() <= last_line_at(message["table"].text()),
            "a line of chat is stored before it is told", text);
  }
  if (type != "joined" && type != "update") return;
  const TableId table = TableId::read(message["table"]);
  const Seq seq = message["seq"].integer();
  if (type == "update") {
    check_update(table, message, text);
    return;
  }
  announced_[table];
  promise(seq == 0 ? store_.table(table).has_value() : !store_.updates(table, seq - 1, seq).empty(),
          "a snapshot is on disk before it is shown", text);
  check_seals(table, message);
  check_over_other_cups(table, message);
}

void Auditor::check_seals(TableId table, const JsonValue& joined) {
  std::vector<std::string> latest(joined["seats"].items().size());
  for (const std::string& text : store_.updates(table, 0, joined["seq"].integer())) {
    if (text.find("seal") == std::string::npos && text.find("unseated") == std::string::npos)
      continue;
    const JsonValue update = JsonValue::parse(text);
    if (const auto cause = update.find("cause"); cause && cause->find("seal"))
      latest.at(Seat::read((*cause)["seat"]).index) = (*cause)["seal"].text();
    for (const JsonValue& event : update["events"].items()) {
      if (event["type"].text() == "unseated" && Seat::read(event["seat"]).index < latest.size())
        latest[Seat::read(event["seat"]).index].clear();
    }
  }
  promise(joined["seals"].texts() == latest, "a seat's latest seal is never lost", joined.dump());
}

void Auditor::check_update(TableId table, const JsonValue& update, const std::string& text) {
  const Seq seq = update["seq"].integer();
  const auto [known, is_new] = announced_[table].emplace(seq, text);
  promise(are_the_same(known->second, text), "an announced update never changes", text);
  if (!is_new) return;
  require_as_declared(update);
  const auto stored = store_.updates(table, seq - 1, seq);
  promise(stored.size() == 1 && are_the_same(stored[0], text),
          "an update is on disk before it is announced", text);
  if (update.find("cause")) ++actions_;
  if (text.find(R"("type":"renamed")") != std::string::npos) ++run_.totals["renamings"];
}

void Auditor::check_secrets(const JsonValue& message, std::string_view text) {
  const auto commit = message.find("commit");
  if (commit) commits_.insert(commit->text());
  const auto proof = message.find("proof");
  for (const std::string_view piece : split(text, "\"")) {
    const auto secret = from_hex(piece);
    if (!secret || !commits_.contains(commit_to(*secret))) continue;
    promise(proof && (*proof)["secret"].text() == piece &&
                (text.find("\"rolled\"") != std::string_view::npos ||
                 text.find("\"lifted\"") != std::string_view::npos) &&
                (!commit || commit->text() != commit_to(*secret)),
            "a secret comes out with its roll and no sooner", text);
  }
}

bool Auditor::are_the_same(std::string one, std::string other) const {
  if (one == other) return true;
  for (const auto& [player, known] : players_) {
    if (!is_being_deleted(player)) continue;
    for (const std::string& name : known.names) {
      for (std::string* text : {&one, &other}) boost::replace_all(*text, name, erased_name);
    }
  }
  return one == other;
}

void Auditor::check_rematch(const std::string& finished, const JsonValue& joined) {
  const TableId next = TableId::read(joined["table"]);
  const TableId earlier = std::exchange(rematches_.try_emplace(finished, next).first->second, next);
  promise(
      earlier == next || store_.table(earlier).value().ended || store_.table(next).value().ended,
      "those who ask for a rematch meet at one table", joined.dump());
  const JsonValue before =
      JsonValue::parse(store_.table(TableId::read(joined["rematch_of"])).value().header);
  promise(!joined["rated"].boolean() && (joined.find_path("evening.picked") ||
                                         before["options"].dump() == joined["options"].dump()),
          "a rematch is the same game, unrated", joined.dump());
}

void Auditor::check_revoked(const std::string& token) const {
  promise(!store_.player_with_token(sha256(token)), "a device that is signed out stays out");
}

std::int64_t Auditor::last_line_at(const std::string& table) const {
  const auto lines = store_.chat(TableId::parse(table).value(), {});
  return lines.empty() ? 0 : lines.back().number;
}

void Auditor::check_chat_heard(const std::string& table, std::int64_t last_heard) const {
  for (const ChatLine& line : store_.chat(TableId::parse(table).value(), {}))
    promise(line.number <= last_heard || line.is_erased(), "no chat is missed in a failure", table);
}

void Auditor::check_reported(const PlayerId& player, const PlayerId& by) const {
  const auto is_theirs = [&](const Report& report) {
    return JsonValue::parse(report.body)["by"]["player"].text() == by;
  };
  promise(is_being_deleted(player) ||
              std::ranges::any_of(store_.reports(player, 0, INT64_MAX), is_theirs),
          "a report is stored before it is acknowledged", player);
}

void Auditor::check_admitted(const PlayerId& player, Time asked_at) const {
  const Known& known = players_.at(player);
  promise(known.standing != Standing::banned || asked_at <= known.since + ban_delay_,
          "a banned player is kept out", player);
}

void Auditor::check_refused_as_banned(const PlayerId& player, Time asked_at) const {
  const Known& known = players_.at(player);
  promise(known.standing != Standing::good || asked_at <= known.since + ban_delay_,
          "only a banned player is refused as one", player);
}

void Auditor::note_what_is_stored() {
  for (const auto& [table, updates] : announced_) {
    const StoredTable stored = store_.table(table).value();
    stored_[table] = stored.last_seq;
    if (stored.ended) ended_before_the_calm_.insert(table);
  }
}

void Auditor::check_heard(const std::string& table, Seq seen) const {
  const auto stored = stored_.find(TableId::parse(table).value());
  promise(stored == stored_.end() || seen >= stored->second, "a client goes on hearing its table",
          table);
}

std::vector<PlayerId> Auditor::players() const {
  std::vector<PlayerId> all;
  for (const auto& [player, known] : players_) {
    if (!is_being_deleted(player)) all.push_back(player);
  }
  return all;
}

bool Auditor::is_being_deleted(const PlayerId& player) const {
  return players_.at(player).standing >= Standing::being_deleted;
}

void Auditor::note_standing(const PlayerId& player, Standing standing) {
  Known& known = players_.at(player);
  known.standing = standing;
  known.since = run_.now;
}

}  // namespace dicehall::simulation
