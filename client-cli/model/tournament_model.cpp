#include "client-cli/model/tournament_model.hpp"

#include "client-cli/tournament/tournament_text.hpp"
#include "common/files/text_file.hpp"
#include "protocol/table_id.hpp"

namespace dicehall::client {

Listing TournamentModel::Page::listing(const TournamentView& view, std::size_t first) const {
  if (kind == Kind::playing) return playing_listing(view);
  if (kind == Kind::cross_table) return cross_table_listing(view, first);
  return kind == Kind::games ? games_listing(view, player) : standings_listing(view);
}

TournamentModel::TournamentModel(Session& session, User& user, TableId code)
    : Model(user), session_(session), client_(session, code, *this) {}

std::vector<std::string> TournamentModel::introduction() const {
  std::vector<std::string> lines{terms_text(view(), session_.catalog()), client_.closing_text()};
  std::erase(lines, "");
  return lines;
}

std::string TournamentModel::way_back() const {
  return "The tournament goes on without this command. Come back under the same name with:\n  " +
         tournament_command(session_.public_address(), view().code) + "\n";
}

UserCommands TournamentModel::commands(const TurnTo& turn_to) {
  const UserCommand quit{"quit", "go, but stay in the tournament", 'q', "quit",
                         [this] { user_.quit(); }};
  if (!client_.view()) return {quit};
  const bool is_on = !view().is_over();
  UserCommands all{
      {"enter, withdraw", "take part, or give up the rest of your games", 'e',
       when(view().is_open() && !view().am_in(), "enter"), [this] { enter(); }},
      {"withdraw", "", 'W', when(is_on && view().am_in(), "withdraw"), [this] { withdraw(); }},
      {"", "", 'p', when(is_on && view().game_under_way() != nullptr, "play"),
       [this] { go_to_my_game(); }},
  };
  add_commands_to_look(all, turn_to);
  add_chat_commands(all, client_.chat());
  all.push_back(quit);
  add_organisers_commands(all);
  return all;
}

void TournamentModel::add_commands_to_look(UserCommands& all, const TurnTo& turn_to) {
  using enum Page::Kind;
  const auto games_of = [this, turn_to](const std::string& name) {
    if (name.empty() && view().me() == nullptr) throw BadInput("Whose? Type `games NAME`.");
    look_up(name.empty() ? view().viewer : name, [=](const auto& entrant) {
      turn_to({games, entrant.player});
    });
  };
  all.push_back({"standings", "show who is in, or the standings with their tie-breaks", 's',
                 "standings", [=] { turn_to({standings}); }});
  all.push_back({"cross", "show the points that each has taken from each", 'x', "cross-table",
                 [=] { turn_to({cross_table}); }});
  all.push_back(
      {"playing", "list the games under way", 'w', "games to watch", [=] { turn_to({playing}); }});
  all.push_back(
      {"games [NAME]", "list your games, or another's, with their tables", 0, "", games_of});
  all.push_back({"watch TABLE", "go to a game; `leave` there comes back", 0, "",
                 [this](const std::string& table) { watch(table); }});
  all.push_back({"?", "", '?', "help", [=] { turn_to({help}); }});
}

/// Anyone may type them, and is told by the server that they are the organiser's.
void TournamentModel::add_organisers_commands(UserCommands& all) {
  const bool is_mine = view().is_mine_to_run();
  const bool can_run = is_mine && !view().is_over();
  const auto remove = [this](const std::string& name) {
    look_up(name, [this](const message::Person& entrant) {
      const auto go = [this, entrant] {
        client_.order(request::Withdraw{{view().table}, entrant.player},
                      "You have removed " + entrant.name + ".");
      };
      user_.ask({"Remove " + entrant.name + ", who cannot enter again?", go});
    });
  };
  const auto take_back = [this](const std::string& name) {
    look_up(name, [this](const message::Person& entrant) {
      client_.order(request::Enter{{view().table}, entrant.player});
    });
  };
  const auto call_off = [this] {
    user_.ask({"Call the tournament off, for everyone and for good?",
               [this] { client_.order(request::CallOff{{view().table}}); }});
  };
  all.push_back({"start", when(is_mine, "close the entries and begin"), when(can_run, 'g'),
                 when(view().is_open(), "start"), [this] { client_.start(); }});
  all.push_back({.usage = "remove NAME",
                 .help = when(is_mine, "put an entrant out"),
                 .key = when(can_run, 'R'),
                 .label = "remove",
                 .run = remove,
                 .takes_an_entrant = true});
  all.push_back({.usage = "take-back NAME",
                 .help = when(is_mine, "let an entrant who is out play on"),
                 .key = when(can_run && !view().is_open(), 'T'),
                 .label = "take back",
                 .run = take_back,
                 .takes_an_entrant = true});
  all.push_back({"call-off", when(is_mine, "end the tournament for everyone"), when(can_run, 'C'),
                 "call off", call_off});
}

void TournamentModel::enter() {
  client_.order(request::Enter{{view().table}}, view().am_in()
                                                    ? "You have entered already."
                                                    : "You have entered " + view().name + ".");
}

void TournamentModel::withdraw() {
  const auto go = [this] {
    client_.order(request::Withdraw{{view().table}},
                  view().am_in() ? "You have withdrawn." : "You are not in the tournament.");
  };
  const bool loses = view().am_in() && !view().is_open() && !view().is_over();
  loses ? user_.ask({"Withdrawing loses the rest of your games. Withdraw?", go}) : go();
}

void TournamentModel::watch(const std::string& typed_table) {
  const auto table = TableId::parse(typed_table);
  if (!table || table == view().table)
    throw BadInput("Type `watch TABLE`, with a table that `playing` or `games` lists.");
  user_.go_to(client_.way_to(*table));
}

void TournamentModel::go_to_my_game() {
  if (!client_.call() && view().game_under_way() == nullptr) return;
  const TableId table = client_.call() ? client_.call()->table : *view().game_under_way()->table;
  client_.attend(table);
  user_.go_to(TableRequest::revisit(table));
}

/// A name is looked up afresh, since the view may lack someone who has only just entered.
void TournamentModel::look_up(const std::string& typed_name,
                              std::function<void(const message::Person&)> found) {
  if (view().entrant(typed_name) != nullptr) {
    found({typed_name, view().name_of(typed_name)});
    return;
  }
  client_.fetch(view().viewer, false,
                [this, typed_name, found = std::move(found)](const auto& now) {
                  try {
                    const PlayerId player = now.entrant_called(typed_name);
                    found({player, now.name_of(player)});
                  } catch (const BadInput& bad) {
                    tell({Remark::Kind::refusal, bad.what()});
                  }
                });
}

}  // namespace dicehall::client
