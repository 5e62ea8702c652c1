#include "client-cli/model/table_model.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "client-cli/model/host_commands.hpp"
#include "client-cli/table/game_text.hpp"
#include "client-cli/table/invitation.hpp"
#include "client-cli/table/overview.hpp"
#include "client-cli/table/preview.hpp"
#include "client-cli/table/result.hpp"
#include "client-cli/table/review.hpp"
#include "common/containers/registered.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::string_view kind_of_game(const TableView& view) {
  return view.fixture ? "tournament game" : "rated game";
}

std::string stakes_text(const TableView& view) {
  if (view.fixture) {
    const bool can_lose = view.is_my_fixture() && !view.is_over();
    return "This is " + view.fixture_text() + (can_lose ? ". Leaving it is a loss." : ".");
  }
  return when(view.rated && !view.is_over(), "This game is rated. Leaving it is a loss.");
}

/// Empty if a clock keeps the game going.
std::string closing_text(const TableView& view) {
  if (view.is_open()) return view.closing.text("if nobody comes");
  return when(view.turn_seconds == 0, view.closing.text());
}

std::string timeout_warning(const TableView& view) {
  const auto* absence = view.seat ? view.absence_of(*view.seat) : nullptr;
  if (absence == nullptr || !absence->loses_at) return "";
  const Count left = *absence->loses_at - absence->timeouts;
  return fmt::format(
      "Make a move: {} you this {}.",
      left == 1 ? "one more timeout loses" : fmt::format("{} more timeouts in a row lose", left),
      kind_of_game(view));
}

std::string worth_waiting(const TableView& view) {
  if (view.status != Status::playing || !view.seat || !(view.rated || view.fixture) ||
      view.turn_seconds == 0)
    return "";
  const Seat other{view.seat->index == 0 ? 1U : 0U};
  return when(
      view.is_away(other) || view.absence_of(other) != nullptr,
      view.name(other) +
          " is away. Stay and play on: you win if their time runs out three times in a row.");
}

std::string clock_length_text(const TableView& view) {
  if (view.turn_seconds == 0) return "There is no clock.";
  return fmt::format("You have {} for each {}.",
                     length_text(std::chrono::seconds(view.turn_seconds)),
                     view.turn_seconds >= long_turn_seconds ? "turn" : "move");
}

std::string host_text(const TableView& view) {
  if (!view.host || view.is_host() || view.is_offer() || view.is_orphaned()) return "";
  const message::Turn* turn = view.turn_of(*view.host);
  const bool is_held = view.is_open() || (view.turn_seconds != 0 && turn != nullptr &&
                                          !turn->deadline && turn->step == 0);
  if (view.is_away(*view.host) && is_held)
    return view.name(*view.host) + ", the host, is away. The game waits for them.";
  return when(view.is_open(), view.name(*view.host) + ", the host, starts the game.");
}

}  // namespace

TableModel::TableModel(Session& session, User& user, const message::Joined& joined,
                       const TableRequest& asked)
    : Model(user),
      session_(session),
      client_(session, joined, *this, {}),
      came_to_play_(asked.type != request::Watch::type),
      stays_(asked.looks_back) {}

std::vector<TableModel::StatusLine> TableModel::status() const {
  using enum StatusLine::Kind;
  const bool is_idle = view().seat && view().is_idle(*view().seat);
  std::vector<StatusLine> all{
      {fact, when(view().practice,
                  "This is a practice table: its dice are known in advance and carry no proofs.")},
      {fact, stakes_text(view())},
      {footnote, closing_text(view())},
      {fact, when(view().is_offer(), "This rematch is unrated.")},
      {fact, when(view().is_open() && view().seat && !view().fixture, clock_length_text(view()))},
      {fact, when(came_to_play_ && !view().seat && view().host && !view().is_over(),
                  "There is no seat for you here. Stay, and you can have one in the next game.")},
      {note, host_text(view())},
      {note, worth_waiting(view())},
      {warning, when(view().is_my_fixture() && !view().is_over(), missed_())},
      {warning, when(!is_idle, timeout_warning(view()))},
      {alarm, when(is_idle, "The clock is playing for you. " + user_.how_to("back", 'b') +
                                " to have your full time again.")},
  };
  std::erase_if(all, [](const StatusLine& line) { return line.text.empty(); });
  return all;
}

UserCommands TableModel::commands(const std::function<void(Page)>& turn_to) {
  const bool can_start = view().is_open() && !view().fixture;
  const auto start = [this](const std::string& typed) {
    std::vector<std::string> bots;
    for (const auto bot : split(typed, " \t,")) bots.push_back(printable(ascii_lowercase(bot)));
    client_.start(bots);
  };
  const auto fill_up = [this] {
    client_.start(std::vector(view().free_seats(), view().description.strategies.front().strategy));
  };
  UserCommands all{
      {"start [BOT...]",
       when(!view().description.drop_in && !view().fixture,
            "begin with those who are seated, plus any bots"),
       when(can_start, 'g'), "start with those here", start},
      {"", "", when(can_start, 'b'), "fill up with bots", fill_up},
  };
  add_host_commands(all, client_, user_);
  add_commands_to_look(all, turn_to);
  add_chat_commands(all, client_.chat());
  add_commands_to_go(all);
  return all;
}

void TableModel::add_commands_to_look(UserCommands& all, const std::function<void(Page)>& turn_to) {
  const auto odds = [this] {
    fetch_analysis([this](const std::string& text) {
      if (!text.empty()) tell({.text = boost::trim_copy(text)});
    });
  };
  const auto preview = [this] {
    if (!has_preview()) throw BadInput("You have no choice to preview.");
    fetch_preview([this](const std::string& text) { user_.show(text); });
  };
  all.push_back({"board", "show the table", '\x1b', "", [=] { turn_to(Page::board); }});
  all.push_back({"rules", "show the rules; `?` shows them and this list", 0, "",
                 [this] { user_.show(rules()); }});
  all.push_back({"?", "", '?', "help", [=] { turn_to(Page::help); }});
  all.push_back(
      {"stats", "show the statistics", 's', "statistics", [=] { turn_to(Page::statistics); }});
  all.push_back({"why", "say what the marks of the latest rolls mean", 'w',
                 "why the latest rolls are marked verified or committed",
                 [this] { user_.show(client_.dice().explain_marks()); }});
  all.push_back(
      {"odds", when(view().analysis, "each seat's chance under perfect play, for spectators"),
       when(!view().is_over(), 'o'), when(view().analysis && !view().seat, "odds"), odds});
  all.push_back({"invite", "show the link, and its QR code", 'I', "invite",
                 [=] { turn_to(Page::invitation); }});
  all.push_back({"preview", "", 0, "", preview});
}

void TableModel::add_commands_to_go(UserCommands& all) {
  const std::string leaving = view().is_my_fixture() ? "give up this game, which loses it"
                              : view().seat          ? "give up your seat"
                                                     : "stop watching";
  all.push_back({"back", "take your seat back from the clock",
                 when(client_.keeps_a_seat() && view().is_idle(*view().seat), 'b'),
                 "take your seat back from the clock", [this] { client_.come_back(); }});
  all.push_back({"rematch",
                 when(view().is_over() && !view().fixture, "play the same again, unrated"),
                 when(view().is_over() && !view().fixture, 'n'), "rematch",
                 [this] { user_.go_to(TableRequest::rematch(view().id)); }});
  all.push_back({"leave", leaving, 'L', when(view().seat && !view().is_over(), "give up your seat"),
                 [this] { leave(); }});
  all.push_back({"quit", "go, but keep your seat", 'q', "quit", [this] { user_.quit(); }});
}

void TableModel::leave() {
  const auto go = [this] { client_.leave([this] { has_left_ = true; }); };
  const bool loses = !view().is_over() && (view().is_my_fixture() || (view().rated && view().seat));
  loses ? user_.ask({fmt::format("Leaving loses this {}. Leave?", kind_of_game(view())), go})
        : go();
}

std::string TableModel::rules() const {
  return full_rules_text(view().description, view().options);
}

bool TableModel::has_room() const {
  return !view().is_over() && std::ranges::any_of(view().all_seats(), [this](Seat seat) {
    return !view().seats[seat.index] && !view().awaited_at(seat);
  });
}

std::optional<TableRequest> TableModel::take_way_on() {
  const auto present = client_.rematch_offer().present_table();
  // An opponent in a rated game or a tournament is no host, and takes nobody anywhere.
  if (!present || view().rated || view().fixture || std::exchange(stays_, true)) return {};
  TableRequest way = came_to_play_ ? TableRequest::join(present->to_string())
                                   : TableRequest::watch(present->to_string());
  way.may_watch = true;
  return way;
}

std::string TableModel::invitation(bool can_draw) const {
  return table_invitation(session_.public_address(), view().id, can_draw);
}

std::string TableModel::parting_text() const {
  return when(client_.keeps_a_seat(), "Your seat is kept. Come back under the same name with: " +
                                          join_command(session_.public_address(), view().id) +
                                          "\n");
}

bool TableModel::has_preview() const {
  const auto* preview = Registered<Preview>::find(view().description.name);
  return preview != nullptr && view().my_turn() != nullptr && preview->suits(*view().my_turn());
}

void TableModel::fetch_preview(Fetched fetched) {
  client_.channel().ask<message::Preview>(
      request::Preview{{view().table}},
      [this, seq = view().seq, fetched = std::move(fetched)](const message::Preview& answer) {
        if (seq == view().seq && has_preview())
          fetched(Registered<Preview>::find(view().description.name)
                      ->to_text(answer.shown.message, view()));
      },
      unheeded, Patience::gives_up);
}

void TableModel::fetch_statistics(const Fetched& fetched) {
  client_.channel().ask<message::Stats>(
      request::Stats{{view().table}},
      [this, fetched](const message::Stats& answer) { fetched(table_statistics(answer, view())); },
      [this, fetched](const message::Error& error) {
        tell(Remark::of_refusal(error));
        fetched("");
      });
}

void TableModel::fetch_analysis(const Fetched& fetched) {
  client_.channel().ask<message::Analysis>(
      request::Analysis{{view().table}},
      [this, fetched](const message::Analysis& answer) { fetched(analysis_text(answer, view())); },
      [fetched](const message::Error& error) {
        fetched("No analysis: " + error_text(error) + ".\n");
      },
      Patience::gives_up);
}

void TableModel::conclude() {
  const auto& outcome = view().outcome;
  ending_ = {
      when(outcome.has_value(), headline(view()) + "\n" + places_text(view())), {}, "", "", "", ""};
  client_.after_ratings([this] { ending_->ratings = ratings_text(view()); });
  if (has_left_ || (outcome && (outcome->reason == Ending::walkover || outcome->unplayed))) return;
  const auto awaiting = [](std::optional<std::string>& part) {
    part.reset();
    return [&part](const std::string& text) { part = text; };
  };
  // The running score follows the last update, and so has come before any answer.
  fetch_statistics([this, evening = awaiting(ending_->evening),
                    statistics = awaiting(ending_->statistics)](const std::string& text) {
    evening(evening_text(view()));
    statistics(text);
  });
  client_.fetch_verdict(awaiting(ending_->verdict));
  if (view().analysis) fetch_analysis(awaiting(ending_->review));
}

}  // namespace dicehall::client
