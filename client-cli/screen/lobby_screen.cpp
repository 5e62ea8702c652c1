#include "client-cli/screen/lobby_screen.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

LobbyScreen::LobbyScreen(Session& session, const MyTables& my_tables, Navigation navigation)
    : session_(session), my_tables_(my_tables), navigation_(std::move(navigation)) {}

void LobbyScreen::refresh() {
  if (std::exchange(refreshing_, true)) return;
  session_.request("list", no_fields, [this](const JsonValue& answer) {
    throw_if_error(answer);
    refreshing_ = false;
    tables_ = answer["tables"].items();
    navigation_.redraw();
  });
}

void LobbyScreen::put_away() {
  message_.clear();
  form_.reset();
}

std::vector<LobbyScreen::Choice> LobbyScreen::choices() {
  std::vector<Choice> all;
  all.reserve(my_tables_.seated.size() + my_tables_.invited.size() + tables_.size());
  for (const std::string& id : my_tables_.seated) {
    all.push_back(
        {"my " + id, "Your games", "Go back to my game " + id, going_to(TableRequest::join(id))});
  }
  for (const std::string& id : my_tables_.invited) {
    all.push_back({"my " + id, "Your games", "Accept the invitation to " + id,
                   going_to(TableRequest::join(id))});
  }
  for (const GameDescription& game : session_.catalog().games) {
    const NewTable table{.game = game.name, .against_house = true, .is_private = true};
    all.push_back({"house " + game.name, "New game", "Play the house at " + game.title,
                   [this, table] { navigation_.go_to(table.request()); },
                   game.json["summary"].text()});
  }
  all.push_back({"form", "New game", "Set up a table, for friends or bots...",
                 [this] { form_.emplace(session_.catalog()); }});
  add_rated_choices(all);
  all.push_back({"history", all.back().heading, "My past games", showing(Report::history(""))});
  all.push_back(
      {"by id", "Open tables", "Join a table by its id...", [this] { typed_id_.emplace(); }});
  for (const JsonValue& table : tables_) {
    const std::string& id = table["table"].text();
    const auto seats = table["seats"].items();
    const bool can_sit =
        my_tables_.seated.contains(id) ||
        (!table.find("reserved") && std::ranges::any_of(seats, &JsonValue::is_null));
    all.push_back({id, "Open tables", (can_sit ? "Join  " : "Watch ") + listing_text(table),
                   going_to(can_sit ? TableRequest::join(id) : TableRequest::watch(id))});
  }
  return all;
}

void LobbyScreen::add_rated_choices(std::vector<Choice>& all) {
  std::vector<const GameDescription*> rated;
  for (const GameDescription& game : session_.catalog().games) {
    if (game.rated && (session_.describes_games() || game.name == default_game))
      rated.push_back(&game);
  }
  if (rated.empty()) return;
  const auto count = std::ssize(rated);
  const GameDescription& game = *rated[(rated_game_ % count + count) % count];
  const std::string heading = count == 1 ? "Rated " + game.title : "Rated < " + game.title + " >";
  const std::string help = count == 1 ? "" : "Left and right change the game.";
  all.push_back({"people", heading, "Find me a person to play",
                 going_to(TableRequest::queue(game.name, false, "")), help});
  all.push_back({"anyone", heading, "Find me a person or a bot, or else the house",
                 going_to(TableRequest::queue(game.name, true, strongest_strategy(game))), help});
  all.push_back({"leaders", heading, "Leaderboard", showing(Report::leaderboard(game.name)), help});
}

std::function<void()> LobbyScreen::going_to(TableRequest asked) {
  return [this, asked = std::move(asked)] { navigation_.go_to(asked); };
}

std::function<void()> LobbyScreen::showing(Report report) {
  return [this, report = std::move(report)] {
    report.fetch(session_, [this](const std::string& text) {
      report_ = text;
      navigation_.redraw();
    });
  };
}

std::size_t LobbyScreen::selected_among(const std::vector<Choice>& all) const {
  const auto found = std::ranges::find(all, selected_, &Choice::id);
  return found == all.end() ? 0 : found - all.begin();
}

void LobbyScreen::press(Key key) {
  message_.clear();
  if (!std::exchange(report_, "").empty()) return;
  if (form_) {
    press_in_form(key);
    return;
  }
  if (typed_id_) {
    const auto outcome = typed_id_->press(key);
    if (outcome == LineEditor::Outcome::entered)
      navigation_.go_to(TableRequest::join(typed_id_->text()));
    if (outcome != LineEditor::Outcome::typing) typed_id_.reset();
    return;
  }
  const auto all = choices();
  const std::size_t selected = selected_among(all);
  if (key == key_down || key == 'j') selected_ = all[(selected + 1) % all.size()].id;
  if (key == key_up || key == 'k') selected_ = all[(selected + all.size() - 1) % all.size()].id;
  if (key == key_left) --rated_game_;
  if (key == key_right) ++rated_game_;
  if (key == key_enter || key == ' ') all[selected].choose();
  if (key == 'w' && selected + tables_.size() >= all.size())
    navigation_.go_to(TableRequest::watch(all[selected].id));
  if (key == 'q') navigation_.quit();
}

void LobbyScreen::press_in_form(Key key) {
  try {
    if (key == key_enter) navigation_.go_to(form_->table().request());
  } catch (const BadInput& bad) {
    message_ = bad.what();
  }
  form_->press(key);
  if (key == key_escape) form_.reset();
  if (key == 'q') navigation_.quit();
}

void LobbyScreen::draw(const Pane& screen) {
  const Account& account = session_.account();
  const int title_end = screen.put(0, 0, " DICEHALL ", {.bold = true, .reverse = true});
  screen.put(0, title_end + 2, fmt::format("{} at {}", account.name, account.server.authority()));

  if (!report_.empty()) {
    int row = 0;
    for (const std::string& line : lines_of(report_))
      screen.part(2, 0, screen.rows - 3, screen.columns).put(row++, 0, line);
    screen.put(screen.rows - 1, 0, "Any key goes back", faint);
    return;
  }
  const Pane middle = screen.part(1, 0, screen.rows - 3, screen.columns);
  form_ ? form_->draw(middle.below(1)) : draw_choices(middle);

  const Pane status = screen.below(screen.rows - 2);
  if (typed_id_) {
    typed_id_->draw(status, "Table id: ");
  } else {
    status.put(0, 0, session_.is_online() ? message_ : "Connecting...",
               {.colour = Colour::red, .bold = true});
  }
  status.put(1, 0,
             form_ ? "Arrows choose and change  Enter opens the table  Esc goes back"
                   : "Arrows choose  Enter goes  w watches  q quits",
             faint);
}

void LobbyScreen::draw_choices(const Pane& pane) {
  constexpr int help_rows = 2;
  const auto all = choices();
  const std::size_t selected = selected_among(all);
  std::vector<std::pair<std::string, Style>> lines;
  int selected_row = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i == 0 || all[i].heading != all[i - 1].heading) {
      lines.emplace_back();
      lines.emplace_back(all[i].heading, Style{.colour = Colour::yellow, .bold = true});
    }
    if (i == selected) selected_row = static_cast<int>(lines.size());
    lines.emplace_back((i == selected ? "> " : "  ") + all[i].label + " ",
                       Style{.reverse = i == selected});
  }
  const std::string& help = all[selected].help;
  const Pane list = pane.part(0, 0, pane.rows - (help.empty() ? 0 : help_rows), pane.columns);
  int row = std::min(0, list.rows - 1 - selected_row);
  for (const auto& [text, style] : lines) list.put(row++, 0, text, style);
  draw_text(pane.below(list.rows), help, faint);
}

}  // namespace dicehall::client
