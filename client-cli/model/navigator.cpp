#include "client-cli/model/navigator.hpp"

#include <utility>

#include "client-cli/tournament/tournament_text.hpp"

namespace dicehall::client {

Navigator::Navigator(Loop& loop, const Account& account, bool is_watching)
    : is_watching_(is_watching),
      session_(loop, account,
               {.notice = [this](const std::string& text) { note({.text = text}); },
                .operator_says = [this](const std::string& text) { operator_says(text); }}),
      my_games_(session_, {.my_turn = [this](const TableView& view) { my_turn_elsewhere(view); },
                           .gone =
                               [this](const TableView& view) {
                                 if (!view.fixture || !follows(view.fixture->tournament))
                                   ended_elsewhere(view);
                               },
                           .invited =
                               [this](const message::Invited& invitation) {
                                 invited(invitation,
                                         invitation.tournament && follows(*invitation.tournament));
                               },
                           .changed = [this] { attend_to_my_games(); }}) {
  channel_.on_online([this] {
    if (is_watching_ || before_queue_) my_games_.refresh();
  });
}

bool Navigator::follows(TableId code) const {
  return tournament_ && tournament_->client().code() == code;
}

/// It is posted, since whatever calls for it may be about to set out for one of them.
void Navigator::attend_to_my_games() {
  session_.loop().post([this] {
    if (!is_pending())
      my_games_.follow(table_ ? std::optional(table_->view().table) : std::nullopt);
    if (before_queue_ && my_games_.is_known()) std::exchange(before_queue_, {})();
    changed();
  });
}

void Navigator::set_out(const TableRequest& asked, bool must_arrive) {
  if (is_pending()) return;
  before_queue_ = {};
  const auto go = [=, this] { ask_for(asked, must_arrive); };
  if (asked.type != request::Queue::type) {
    go();
    return;
  }
  before_queue_ = [=, this] {
    const auto stay = [=, this] {
      if (must_arrive) go_back();
    };
    const std::string warning = my_games_.queue_warning();
    warning.empty() ? go() : ask({"Queue for another?", go, stay, warning});
  };
  attend_to_my_games();
}

void Navigator::ask_for(TableRequest asked, bool must_arrive) {
  asked.recalls = is_watching_;
  pending_.emplace(
      session_, asked,
      PendingTable::Handlers{
          .at_table = [=, this](const message::Joined& joined) { arrive(joined, asked); },
          .at_tournament =
              [this](TableId code) {
                close_table();
                open_tournament(code);
                attend_to_my_games();
              },
          .refused =
              [=, this](const message::Error& error) {
                if (must_arrive) asked.throw_refusal(error);
                note(Remark::of_refusal(error));
                attend_to_my_games();
              },
          .queued = [this](const std::string& text) { queued(text); }});
}

void Navigator::turn_back() {
  before_queue_ = {};
  pending_.reset();
  attend_to_my_games();
}

void Navigator::arrive(const message::Joined& joined, const TableRequest& asked) {
  const bool was_at_a_table = table_ != nullptr;
  close_table();
  table_ = std::make_unique<TableModel>(session_, *this, joined, asked);
  const TableView& view = table_->view();
  my_games_.follow(view.table);
  opened(*table_);
  if (view.is_my_fixture() && view.seat && !view.is_over())
    open_tournament(view.fixture->tournament);
  if (tournament_ && view.seat) tournament_->client().attend(view.table);
  table_->warn_of([this] {
    const bool is_known = tournament_ && tournament_->client().view();
    return is_known ? missed_text(tournament_->view()) : "";
  });
  table_->client().begin();
  // If another asked in the same moment, the watch on their offer has overtaken this request.
  if (asked.type == request::Rematch::type && was_at_a_table) table_->client().come_back();
  changed();
}

void Navigator::open_tournament(TableId code) {
  if (follows(code)) return;
  close_tournament();
  tournament_ = std::make_unique<TournamentModel>(session_, *this, code);
  opened(*tournament_);
}

void Navigator::go_back() {
  session_.loop().post([this, is_at_a_table = table_ != nullptr] {
    is_at_a_table ? close_table() : close_tournament();
    if (!tournament_) reached_the_lobby();
    changed();
  });
}

void Navigator::close_table() {
  if (!table_) return;
  my_games_.walked_from(table_->view().table, table_->client().keeps_a_seat());
  failed_proofs_ = failed_proofs();
  closing(*table_);
  table_.reset();
  attend_to_my_games();
}

void Navigator::close_tournament() {
  if (tournament_) closing(*tournament_);
  tournament_.reset();
}

void Navigator::note(const Remark& remark) {
  table_ ? table_->tell(remark) : tournament_ ? tournament_->tell(remark) : tell(remark);
}

int Navigator::failed_proofs() const {
  return failed_proofs_ + (table_ ? table_->client().failed_proofs() : 0);
}

void Navigator::stop() {
  has_quit_ = true;
  session_.loop().stop(failed_proofs() != 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

}  // namespace dicehall::client
