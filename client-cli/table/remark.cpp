#include "client-cli/table/remark.hpp"

namespace dicehall::client {

Remark Remark::of_event(const JsonValue& event, std::string sentence, const Narrator& narrator) {
  const std::string& type = event["type"].text();
  Remark told{type == "rekeyed" ? Kind::alarm : Kind::event, std::move(sentence)};
  if (type != "rolled") return told;
  told.dice = event["dice"].integers();
  if (const auto seat = event.find("seat")) told.roller = narrator.name(Seat::read(*seat));
  return told;
}

Remark Remark::of_timeout(const JsonValue& update, const Narrator& narrator) {
  const auto cause = update.find("cause");
  if (!cause || !cause->find("timeout")) return {};
  return {.text = narrator.name(Seat::read((*cause)["seat"])) + " ran out of time."};
}

std::string Remark::full_text() const {
  using enum Verdict::Mark;
  if (mark == none) return text;
  if (mark == failed) return text + " (PROOF FAILED)";
  return text + (mark == verified ? " (verified)" : " (committed)");
}

std::vector<Remark> retell(const std::vector<JsonValue>& updates, Narrator narrator) {
  std::vector<Remark> told;
  for (const JsonValue& update : updates) {
    told.push_back(Remark::of_timeout(update, narrator));
    for (const JsonValue& event : update["events"].items()) {
      if (event["type"].text() == "unseated") {
        told.clear();  // So far, the seat's deeds have gone under the name of a later occupant.
      } else {
        told.push_back(Remark::of_event(event, narrator.tell(event), narrator));
      }
    }
  }
  std::erase_if(told, [](const Remark& remark) { return remark.text.empty(); });
  return told;
}

}  // namespace dicehall::client
