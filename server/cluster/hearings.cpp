#include "server/cluster/hearings.hpp"

#include "common/text/text.hpp"

namespace dicehall::cluster {
namespace {

using State = Hearings::Hearing::State;

/// Parsing every update for every listener would cost more than making it did. Users' text cannot
/// imitate a field, since its quotation marks are escaped.
std::string_view raw_field(std::string_view update, std::string_view opening) {
  const std::string_view rest = update.substr(update.find(opening) + opening.size());
  return rest.substr(0, rest.find_first_of("\","));
}

}  // namespace

bool is_update(std::string_view message) {
  return message.starts_with(R"({"type":"update")");
}

Hearings::Hearing* Hearings::find(TableId table) {
  const auto found = hearings_.find(table);
  return found == hearings_.end() ? nullptr : &found->second;
}

void Hearings::begin(TableId table, const Hearing& hearing) {
  std::erase_if(hearings_, [](const auto& entry) { return entry.second.over; });
  hearings_[table] = hearing;
}

bool Hearings::admit(std::string_view update, Pace pace) {
  Hearing* hearing = find(TableId::parse(raw_field(update, R"("table":")")).value());
  if (hearing == nullptr) return true;
  const Seq seq = parse_integer(raw_field(update, R"("seq":)")).value();
  // An old update answers a retry, unless it is part of a catch-up that has been overtaken.
  if (seq <= hearing->seq) return pace != Pace::catching_up;
  if (seq > hearing->seq + 1) {
    if (hearing->state == State::live) hearing->state = State::lost;
    return false;
  }
  hearing->seq = seq;
  hearing->over = raw_field(update, R"("status":")") == "over";
  return true;
}

void Hearings::lose(NodeId node) {
  for (auto& [table, hearing] : hearings_) {
    if (hearing.node == node && hearing.state != State::locating) hearing.state = State::lost;
  }
}

std::vector<TableId> Hearings::take_lost() {
  std::vector<TableId> lost;
  for (auto& [table, hearing] : hearings_) {
    if (hearing.state != State::lost) continue;
    hearing.state = State::locating;
    lost.push_back(table);
  }
  return lost;
}

}  // namespace dicehall::cluster
