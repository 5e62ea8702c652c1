#include "client-cli/plain/plain_client.hpp"

#include <utility>

#include <fmt/format.h>

#include "client-cli/plain/plain_table.hpp"
#include "client-cli/plain/plain_tournament.hpp"
#include "client-cli/plain/print.hpp"
#include "client-cli/table/my_games.hpp"
#include "client-cli/table/pending_table.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// Takes the user to a table, or to a tournament and from there to its games and back.
class PlainClient {
 public:
  PlainClient(Loop& loop, const Account& account, TableRequest asked, bool bell,
              const std::string& csv_file)
      : loop_(loop),
        asked_(std::move(asked)),
        bell_(bell ? "\a" : ""),
        standings_file_(csv_file),
        session_(loop, account,
                 {.online = [this] { come_online(); },
                  .message = [this](const JsonValue& message) { receive(message); },
                  .notice = [](const std::string& text) { print(text + "\n"); },
                  .operator_says = [this](const std::string& text) { tell_notice(text); }}),
        input_(loop, {.is_busy = [this] { return table_ && !table_->client().is_settled(); },
                      .taken = [this] { table_ ? table_->proceed() : proceed_in_tournament(); }}),
        my_games_(session_,
                  {.my_turn = [this](const TableView& other) { beckon_to(other); },
                   .invited = [this](const JsonValue& message) { tell_invitation(message); },
                   .changed = [this] { loop_.post([this] { follow_my_games(); }); }}) {
    if (asked_.type != "queue") set_out();
  }

 private:
  void come_online() {
    if (interactive_ || !pending_) my_games_.online();
    if (tournament_) tournament_->client().online();
    if (table_) table_->client().online();
    if (is_on_the_way()) pending_->online();
  }

  void receive(const JsonValue& message) {
    my_games_.receive(message);
    if (table_) table_->client().receive(message);
    if (tournament_) tournament_->client().receive(message);
    if (is_on_the_way()) pending_->receive(message);
  }

  /// A script takes the table's id or the sign-up code from the first line of the output.
  void tell_notice(const std::string& text) const {
    if (text.empty()) return;
    (table_ || tournament_ ? std::cout : std::cerr) << operator_text(text) << '\n' << std::flush;
  }

  bool is_on_the_way() const { return pending_ && !pending_->is_over(); }

  void set_out() {
    go_to(asked_, [this](const JsonValue& error) { asked_.check(error); });
  }

  void go_to(TableRequest asked, const Session::Answered& refused) {
    asked.recalls = interactive_;
    pending_.emplace(
        session_, std::move(asked),
        [this, refused](const JsonValue& answer) {
          is_error(answer) ? refused(answer) : arrive(answer);
        },
        [](const std::string& text) { print(text + "\n"); });
  }

  void follow_my_games() {
    if (table_ && !is_on_the_way()) my_games_.follow(table_->view().id);
    if (pending_ || input_.is_asking()) return;
    my_games_.follow("");
    if (!my_games_.is_known()) return;
    const std::string warning = my_games_.queue_warning();
    if (!warning.empty()) print(warning + "\n");
    if (warning.empty() || !interactive_) {
      set_out();
    } else {
      input_.ask("Queue for another?",
                 [this](bool yes) { yes ? set_out() : loop_.stop(EXIT_SUCCESS); });
    }
  }

  void beckon_to(const TableView& other) const {
    if (!interactive_ || !table_) return;
    print(fmt::format("{}Another game waits for you, {}: {}\n", bell_, match_text(other),
                      join_command(session_.public_address(), other.id)));
  }

  void tell_invitation(const JsonValue& invited) {
    const auto code = invited.find("tournament");
    if (code && tournament_ && code->text() == tournament_->client().code()) return;
    print(fmt::format("{}: {}\n", invitation_text(invited),
                      join_command(session_.public_address(), printable(invited["table"].text()))));
  }

  void arrive(const JsonValue& answer) {
    if (leads_to_a_tournament(answer)) {
      follow_tournament(printable(answer["table"].text()));
      return;
    }
    input_.drop_question();
    table_.emplace(
        session_, input_, answer, bell_,
        PlainTable::Handlers{.done = [this] { walk_from_table(); }, .quit = [this] { stop(); }});
    const TableView& view = table_->view();
    if (view.is_my_fixture() && view.seat && !view.is_over() && !tournament_)
      follow_tournament(view.fixture->tournament);
    if (tournament_) tournament_->client().attend(view.id);
    follow_my_games();
    table_->proceed();
  }

  void follow_tournament(const std::string& code) {
    tournament_.emplace(
        session_, input_, code, asked_.type == "create_tournament", standings_file_,
        PlainTournament::Handlers{
            .changed = [this] { loop_.post([this] { proceed_in_tournament(); }); },
            .go_to = [this](const TableRequest& asked) { go_from_tournament(asked); },
            .quit = [this] { stop(); }});
  }

  void proceed_in_tournament() {
    if (!tournament_ || is_on_the_way()) return;
    const auto call = tournament_->client().call();
    if (!table_) tournament_->proceed();
    // The player's own game comes before one that they watch.
    if (call && !has_stopped_ && !is_on_the_way() && (!table_ || !table_->view().seat) &&
        tournament_->client().is_settled()) {
      close_table();
      print(bell_ + "Your game against " + call->opponent + " is ready.\n");
      tournament_->client().attend(call->table);
      go_from_tournament(TableRequest::revisit(call->table));
    }
  }

  void go_from_tournament(const TableRequest& asked) {
    go_to(asked, [this](const JsonValue& error) {
      print("Refused: " + error_text(error) + ".\n");
      loop_.post([this] { proceed_in_tournament(); });
    });
  }

  void walk_from_table() {
    if (!tournament_) {
      stop();
      return;
    }
    loop_.post([this] {
      close_table();
      tournament_->come_back();
      proceed_in_tournament();
    });
  }

  void close_table() {
    if (!table_) return;
    failed_proofs_ += table_->client().failed_proofs();
    my_games_.walked_from(table_->view().id, false);
    input_.drop_question();
    // What was typed for that game must not be played in the next.
    if (interactive_) input_.lines().clear();
    table_.reset();
  }

  void stop() {
    has_stopped_ = true;
    if (tournament_) print(tournament_->parting_text());
    const int failures = failed_proofs_ + (table_ ? table_->client().failed_proofs() : 0);
    if (failures != 0)
      print_remark(
          {Remark::Kind::alarm, fmt::format("PROOFS FAILED in this {}: {}",
                                            tournament_ ? "tournament" : "game", failures)});
    loop_.stop(failures == 0 && !standings_file_.has_failed() ? EXIT_SUCCESS : EXIT_FAILURE);
  }

  Loop& loop_;
  TableRequest asked_;
  std::string bell_;  ///< Empty unless one was asked for.
  StandingsFile standings_file_;
  Session session_;
  PlainInput input_;
  MyGames my_games_;
  std::optional<PendingTable> pending_;
  std::optional<PlainTournament> tournament_;
  std::optional<PlainTable> table_;
  bool interactive_ = input_.is_keyboard();
  bool has_stopped_ = false;
  int failed_proofs_ = 0;  ///< At the tables that have been closed.
};

}  // namespace

int run_plain(const Account& account, const TableRequest& asked, bool bell,
              const std::string& csv_file) {
  Loop loop;
  PlainClient client(loop, account, asked, bell, csv_file);
  return loop.run();
}

}  // namespace dicehall::client
