#include "client-cli/bot/tournament_entry.hpp"

#include <algorithm>
#include <utility>

#include "client-cli/plain/print.hpp"
#include "client-cli/tournament/tournament_text.hpp"
#include "common/files/text_file.hpp"
#include "protocol/events.hpp"

namespace dicehall::client {

TournamentEntry::TournamentEntry(Session& session, TableId code, std::string game,
                                 std::function<void()> ended)
    : session_(session),
      code_(code),
      game_(std::move(game)),
      channel_(session, code_,
               {.refused =
                    [](const message::Error& error) {
                      throw BadInput("--tournament: " + error_text(error));
                    }}),
      ended_(std::move(ended)) {
  channel_.on_online([this] { online(); });
  channel_.on<message::Update>([this](const message::Update& update) { take_update(update); });
}

void TournamentEntry::online() {
  // Watching comes first, so that no ending falls between the report and the updates.
  channel_.ask<JsonValue>(request::Watch{{code_}}, [this](const JsonValue& joined) {
    if (const auto played = joined.find_path("options.game");
        played && !game_.empty() && played->text() != game_)
      throw BadInput("--tournament: it is of " + played->text() + ", but --game is " + game_);
    if (std::exchange(has_asked_, true)) {
      ask_for_report();
      return;
    }
    channel_.ask<message::Tournament>(request::Enter{{code_}}, [this](const auto& report) {
      print("Entered the tournament " + code_.to_string() + "\n");
      take_report(report);
    });
  });
}

void TournamentEntry::take_update(const message::Update& update) {
  const auto puts_it_out = [this](const JsonValue& happened) {
    const auto withdrew = read_if<event::Withdrew>(happened);
    return withdrew && withdrew->player == session_.player();
  };
  if (update.status == Status::over || std::ranges::any_of(update.events, puts_it_out))
    ask_for_report();
}

void TournamentEntry::ask_for_report() {
  channel_.ask<message::Tournament>(request::Tournament{{code_}},
                                    [this](const auto& report) { take_report(report); });
}

void TournamentEntry::take_report(const message::Tournament& report) {
  const TournamentView view(report, session_.player());
  if (!view.is_over() && view.am_in()) return;
  outcome_ = view.is_over()         ? progress_text(view)
             : view.me() != nullptr ? prospects_text(view)
                                    : "You are no longer in the tournament.";
  if (const std::string rank = rank_text(view); !rank.empty()) outcome_ += "\n" + rank;
  outcome_ += "\n";
  ended_();
}

}  // namespace dicehall::client
