#include "client-cli/table/remark.hpp"

#include "client-cli/session/reading.hpp"
#include "client-cli/session/refusal.hpp"
#include "protocol/events.hpp"

namespace dicehall::client {

Remark Remark::of_refusal(const message::Error& error) {
  return {Kind::refusal, "Refused: " + error_text(error) + "."};
}

Remark Remark::of_event(const JsonValue& happened, std::string sentence, const Narrator& narrator) {
  Remark told{is<event::Rekeyed>(happened) ? Kind::alarm : Kind::event, std::move(sentence)};
  if (const auto rolled = read_if<event::Rolled>(happened)) {
    told.dice.assign(rolled->dice.begin(), rolled->dice.end());
    if (rolled->seat) told.roller = narrator.name(*rolled->seat);
  }
  if (const auto large = narrator.banner_of(happened)) told.banner = large->text;
  return told;
}

Remark Remark::of_timeout(const message::Update& update, const Narrator& narrator) {
  if (!update.cause || !update.cause->timeout) return {};
  return {.text = narrator.name(update.cause->seat) + " ran out of time."};
}

bool Remark::has_mark(const JsonValue& happened) {
  return is<event::Rolled>(happened) || is<event::Lifted>(happened);
}

std::string Remark::full_text() const {
  using enum Verdict::Mark;
  if (mark == none) return text;
  if (mark == failed) return text + " (PROOF FAILED)";
  return text + (mark == verified ? " (verified)" : " (committed)");
}

std::vector<Remark> retell(const std::vector<message::Update>& updates, Narrator narrator) {
  std::vector<Remark> told;
  for (const message::Update& update : updates) {
    told.push_back(Remark::of_timeout(update, narrator));
    for (const JsonValue& happened : update.events) {
      if (is<event::Unseated>(happened)) {
        told.clear();  // So far, the seat's deeds have gone under the name of a later occupant.
      } else {
        told.push_back(Remark::of_event(happened, narrator.tell(happened), narrator));
      }
    }
  }
  std::erase_if(told, [](const Remark& remark) { return remark.text.empty(); });
  return told;
}

}  // namespace dicehall::client
