#include "client-cli/screen/lobby_screen.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/table/describe.hpp"
#include "client-cli/table/reports.hpp"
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

std::vector<LobbyScreen::Choice> LobbyScreen::choices() {
  std::vector<Choice> all;
  const auto going_to = [this](TableRequest asked) {
    return [this, asked = std::move(asked)] { navigation_.go_to(asked); };
  };
  const auto add_new = [&](const std::string& label, const NewTable& table) {
    all.push_back({std::to_string(table.bots.size()) + table.game, "New game", label,
                   [this, table] { navigation_.go_to(table.request()); }});
  };
  for (const std::string& id : my_tables_.seated) {
    all.push_back(
        {"my " + id, "Your games", "Go back to my game " + id, going_to(TableRequest::join(id))});
  }
  for (const std::string& id : my_tables_.invited) {
    all.push_back({"my " + id, "Your games", "Accept the invitation to " + id,
                   going_to(TableRequest::join(id))});
  }
  add_new("Play the house at SLOP", {.game = "slop", .bots = {"simple"}, .is_private = true});
  add_new("Play the house at Chuck-a-Luck",
          {.game = "chuck", .bots = {"simple"}, .seats = 2, .is_private = true});
  add_new(fmt::format("New SLOP table for friends, with < {} > seats", seats_),
          {.game = "slop", .seats = seats_});
  add_new("New Chuck-a-Luck table for friends", {.game = "chuck"});
  all.push_back({"people", "Rated SLOP", "Find me a person to play",
                 going_to(TableRequest::queue(false, ""))});
  all.push_back({"anyone", "Rated SLOP", "Find me a person or a bot, or else the house",
                 going_to(TableRequest::queue(true, "perfect"))});
  all.push_back({"leaders", "Rated SLOP", "Leaderboard",
                 [this] { show_report("leaderboard", leaderboard_text); }});
  all.push_back(
      {"history", "Rated SLOP", "My past games", [this] { show_report("history", history_text); }});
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

void LobbyScreen::show_report(std::string_view type, std::string (*to_text)(const JsonValue&)) {
  session_.request(type, no_fields, [this, to_text](const JsonValue& answer) {
    throw_if_error(answer);
    report_ = to_text(answer);
    navigation_.redraw();
  });
}

std::size_t LobbyScreen::selected_among(const std::vector<Choice>& all) const {
  const auto found = std::ranges::find(all, selected_, &Choice::id);
  return found == all.end() ? 0 : found - all.begin();
}

void LobbyScreen::press(Key key) {
  message_.clear();
  if (!std::exchange(report_, "").empty()) return;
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
  if (key == key_left) seats_ = std::max<std::int64_t>(seats_ - 1, 2);
  if (key == key_right) seats_ = std::min<std::int64_t>(seats_ + 1, max_seats);
  if (key == key_enter || key == ' ') all[selected].choose();
  if (key == 'w' && selected + tables_.size() >= all.size())
    navigation_.go_to(TableRequest::watch(all[selected].id));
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
  const Pane list = screen.part(1, 0, screen.rows - 3, screen.columns);
  int row = std::min(0, list.rows - 1 - selected_row);
  for (const auto& [text, style] : lines) list.put(row++, 0, text, style);

  const Pane status = screen.below(screen.rows - 2);
  if (typed_id_) {
    typed_id_->draw(status, "Table id: ");
  } else {
    status.put(0, 0, session_.is_online() ? message_ : "Connecting...",
               {.colour = Colour::red, .bold = true});
  }
  status.put(1, 0, "Arrows choose  Enter goes  w watches  q quits", faint);
}

}  // namespace dicehall::client
