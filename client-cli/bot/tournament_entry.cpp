#include "client-cli/bot/tournament_entry.hpp"

#include <algorithm>
#include <utility>

#include "client-cli/plain/print.hpp"
#include "client-cli/tournament/tournament_text.hpp"
#include "common/files/text_file.hpp"

namespace dicehall::client {

void TournamentEntry::online() {
  // Watching comes first, so that no ending falls between the report and the updates.
  ask("watch", [this](const JsonValue& /*joined*/) {
    const bool enters = !std::exchange(has_asked_, true);
    ask(enters ? "enter" : "tournament", [this, enters](const JsonValue& report) {
      if (enters) print("Entered the tournament " + code_ + "\n");
      take_report(report);
    });
  });
}

void TournamentEntry::receive(const JsonValue& message) {
  if (message["type"].text() != "update" || message["table"].text() != code_) return;
  const auto puts_it_out = [this](const JsonValue& event) {
    return event["type"].text() == "withdrew" && event["player"].text() == session_.player();
  };
  if (message["status"].text() == "over" ||
      std::ranges::any_of(message["events"].items(), puts_it_out))
    ask("tournament", [this](const JsonValue& report) { take_report(report); });
}

void TournamentEntry::take_report(const JsonValue& report) {
  const TournamentView view(report, session_.player());
  if (!view.is_over() && view.am_in()) return;
  outcome_ = view.is_over()         ? progress_text(view)
             : view.me() != nullptr ? prospects_text(view)
                                    : "You are no longer in the tournament.";
  if (const std::string rank = rank_text(view); !rank.empty()) outcome_ += "\n" + rank;
  outcome_ += "\n";
  ended_();
}

void TournamentEntry::ask(std::string_view type, Session::Answered answered) {
  session_.request(
      type, [&](JsonWriter& json) { json.field("table", code_); },
      [answered = std::move(answered)](const JsonValue& answer) {
        if (is_error(answer)) throw BadInput("--tournament: " + error_text(answer));
        answered(answer);
      });
}

}  // namespace dicehall::client
