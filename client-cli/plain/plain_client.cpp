#include "client-cli/plain/plain_client.hpp"

#include <iostream>

#include <fmt/format.h>

#include "client-cli/plain/plain_table.hpp"
#include "client-cli/plain/plain_tournament.hpp"
#include "client-cli/plain/print.hpp"
#include "client-cli/plain/standings_file.hpp"

namespace dicehall::client {
namespace {

class PlainClient final : public Navigator {
 public:
  PlainClient(Loop& loop, const Account& account, const TableRequest& asked, bool bell,
              StandingsFile& standings)
      : Navigator(loop, account, isatty(STDIN_FILENO) != 0),
        bell_(bell ? "\a" : ""),
        holds_a_tournament_(asked.type == request::CreateTournament::type),
        standings_(standings),
        input_(loop, {.is_busy = [this] { return table_ && !table()->client().is_settled(); },
                      .taken = [this] { changed(); }}) {
    set_out(asked, /*must_arrive=*/true);
  }

 private:
  void tell(const Remark& remark) override { print_remark(remark); }
  void show(const std::string& text) override { print(text); }
  void ask(Question question) override { input_.ask(std::move(question)); }
  void queued(const std::string& text) override { print_line(text); }
  void reached_the_lobby() override { quit(); }

  std::string how_to(std::string_view word, char /*key*/) const override {
    return fmt::format("Type `{}`", word);
  }

  void changed() override {
    if (has_quit()) return;
    if (tournament_ && tournament()->client().view())
      standings_.keep(session(), tournament()->view());
    if (table_) table_->proceed();
    if (tournament_) session().loop().post([this] { proceed_in_tournament(); });
  }

  void proceed_in_tournament() {
    if (!tournament_ || is_on_the_way()) return;
    const TournamentClient& client = tournament()->client();
    if (!table_) tournament_->proceed();
    // The player's own game comes before one that they watch.
    if (!client.call() || !client.is_settled() || has_quit() || is_on_the_way() ||
        (table_ && table()->view().seat))
      return;
    is_called_away_ = true;
    close_table();
    print(bell_ + "Your game against " + client.call()->opponent + " is ready.\n");
    tournament()->go_to_my_game();
  }

  void opened(TableModel& table) override {
    is_called_away_ = false;
    input_.drop_question();
    table_.emplace(*this, table, input_, bell_);
  }

  void closing(TableModel& /*table*/) override {
    table_.reset();
    input_.drop_question();
    // What was typed for that game must not be played in the next.
    if (input_.is_keyboard()) input_.lines().clear();
    if (tournament_ && !is_called_away_) tournament_->come_back();
  }

  void opened(TournamentModel& tournament) override {
    tournament_.emplace(*this, tournament, input_, holds_a_tournament_);
  }

  void closing(TournamentModel& /*tournament*/) override { tournament_.reset(); }

  /// A script takes the table's id or the sign-up code from the first line of the output.
  void operator_says(const std::string& text) override {
    if (text.empty()) return;
    (table_ || tournament_ ? std::cout : std::cerr) << operator_text(text) << '\n' << std::flush;
  }

  void invited(const message::Invited& invitation, bool is_to_this_tournament) override {
    if (is_to_this_tournament) return;
    print(fmt::format("{}: {}\n", invitation_text(invitation),
                      join_command(session().public_address(), invitation.table.to_string())));
  }

  void my_turn_elsewhere(const TableView& view) override {
    if (!input_.is_keyboard() || !table_) return;
    print(fmt::format("{}Another game waits for you, {}: {}\n", bell_, match_text(view),
                      join_command(session().public_address(), view.id)));
  }

  void quit() override {
    if (table_) print(table()->parting_text());
    if (tournament_) print(tournament_->parting_text());
    if (failed_proofs() != 0) {
      tell(
          {Remark::Kind::alarm, fmt::format("PROOFS FAILED in this {}: {}",
                                            tournament_ ? "tournament" : "game", failed_proofs())});
    }
    stop();
  }

  std::string bell_;  ///< Empty unless one was asked for.
  bool holds_a_tournament_;
  StandingsFile& standings_;
  PlainInput input_;
  std::optional<PlainTournament> tournament_;
  std::optional<PlainTable> table_;
  bool is_called_away_ = false;
};

}  // namespace

int run_plain(const Account& account, const TableRequest& asked, bool bell,
              const std::string& csv_file) {
  StandingsFile standings(csv_file);
  Loop loop;
  PlainClient client(loop, account, asked, bell, standings);
  const int status = loop.run();
  standings.finish(client.session());
  return status;
}

}  // namespace dicehall::client
