// What a Gateway makes of the hosts' messages, and how it finds a table again.

#include <algorithm>

#include "server/cluster/gateway.hpp"

namespace dicehall::cluster {
namespace {

using enum Hearings::Hearing::State;

/// The id of the gateway's own `watch` is this plus the table's number.
constexpr std::int64_t seeking_ids = INT64_MIN;
constexpr std::int64_t last_seeking_id = seeking_ids + (std::int64_t{1} << 40U);

bool changes_what_is_heard(std::string_view message) {
  const std::string_view type = message.substr(std::string_view(R"({"type":")").size());
  return std::ranges::any_of(std::array{"welcome", "joined", "left", "queued", "unqueued", "error"},
                             [&](const char* wanted) { return type.starts_with(wanted); });
}

}  // namespace

void Gateway::handle(Client& client, NodeId from, const Frame& frame) {
  switch (frame.kind) {
    case Frame::Kind::message:
      if (is_update(frame.text) ? client.hearings.admit(frame.text, frame.pace)
                                : overhear(client, from, frame.text)) {
        around_.clients.send(client.id, frame.text, frame.pace);
      } else {
        unsettled_.insert(client.id);
      }
      return;
    case Frame::Kind::answered: {
      const auto sent = std::ranges::find_if(client.unanswered, [&](const Sent& one) {
        return one.node == from && one.id == frame.id;
      });
      if (sent != client.unanswered.end()) client.unanswered.erase(sent);
      proceed(client);
      return;
    }
    case Frame::Kind::report_when_drained:
      client.awaiting_drain.push_back(from);
      around_.clients.report_when_drained(client.id);
      return;
    case Frame::Kind::expel:
      around_.clients.expel(client.id, frame.text);
      return;
    default:
      return;
  }
}

bool Gateway::overhear(Client& client, NodeId from, std::string_view text) {
  if (!changes_what_is_heard(text)) return true;
  const JsonValue message = JsonValue::parse(text);
  if (take_answer_to_seeking(client, message)) return false;
  const std::string& type = message["type"].text();
  if (type == "welcome") {
    client.caller.player =
        Player{message["player"].text(), message["name"].text(), message["bot"].boolean()};
    // A request that came right behind `hello` was read as a stranger's.
    if (client.held)
      client.held =
          Parcel::read(client.held->text, client.caller, around_.settings.request_depth());
  } else if (type == "queued" || type == "unqueued") {
    client.queued_at = type == "queued" ? std::optional(from) : std::nullopt;
  } else if (type == "left") {
    client.hearings.end(read_table_id(message["table"]));
  } else if (type == "joined") {
    const TableId table = read_table_id(message["table"]);
    const Seq present = message["seq"].integer();
    const bool was_asked_for = client.entering == table;
    const Seq seq = was_asked_for ? client.since.value_or(present) : present;
    client.hearings.begin(table, {from, seq, seq == present && message["status"].text() == "over"});
    if (client.queued_at == from && !message.find("re") && !was_asked_for) client.queued_at.reset();
  }
  return true;
}

void Gateway::seek_lost_tables(Client& client) {
  for (const TableId table : client.hearings.take_lost()) {
    around_.locate({Subject::Kind::table, table},
                   [this, table, connection = client.id](std::optional<NodeId> owner) {
                     if (Client* seeker = find(connection)) ask_for_the_rest(*seeker, table, owner);
                   });
  }
}

/// `watch` never takes a seat, and a player who watches their own table is present at it.
void Gateway::ask_for_the_rest(Client& client, TableId table, std::optional<NodeId> owner) {
  auto* hearing = client.hearings.find(table);
  if (hearing == nullptr || hearing->state != locating) return;
  if (!owner) {
    hearing->state = lost;
    unsettled_.insert(client.id);
    return;
  }
  hearing->state = asking;
  hearing->node = *owner;
  JsonWriter json;
  json.begin_message("watch").field("id", seeking_ids + table.number).field("table", table);
  visit(client, *owner)
      .send(
          {Frame::Kind::request, client.id, json.field("since", hearing->seq).end_object().take()});
}

bool Gateway::take_answer_to_seeking(Client& client, const JsonValue& answer) {
  const auto re = answer.find("re");
  if (!re || re->integer() > last_seeking_id ||
      std::ranges::count(client.unanswered, re->integer(), &Sent::id) != 0)
    return false;
  const TableId table{re->integer() - seeking_ids};
  auto* hearing = client.hearings.find(table);
  if (hearing == nullptr || hearing->state != asking) return true;

  const std::string& outcome = answer.find("code").value_or(answer["type"]).text();
  if (outcome == "no_such_table" || outcome == "bad_since") {
    // The store has gone back in time, or the table has expired. The client must see for itself.
    if (!hearing->over) around_.clients.ask_to_reconnect(client.id);
    client.hearings.end(table);
    return true;
  }
  hearing->state = outcome == "joined" ? live : lost;
  if (hearing->state == live && answer["status"].text() != "over") {
    JsonWriter json;
    json.begin_message("presence").field("table", table).key("away").raw(answer["away"].dump());
    around_.clients.send(client.id, json.end_object().take(), Pace::prompt);
  }
  return true;
}

}  // namespace dicehall::cluster
