#include "client-cli/screen/dialogs.hpp"

#include <algorithm>

#include "client-cli/screen/pieces.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

bool TextPage::press(Key key) {
  if (key == key_down) ++first_;
  if (key == key_up) --first_;
  return key == key_down || key == key_up;
}

void TextPage::draw(const Pane& pane) {
  const std::size_t last = std::min(text_.rfind("\n\n"), text_.size());
  const auto body = rows_of(text_.substr(0, last), pane.columns);
  const auto foot = rows_of(text_.substr(std::min(last + 1, text_.size())), pane.columns);
  const int length = static_cast<int>(body.size());
  const int room = std::clamp(pane.rows - static_cast<int>(foot.size()), 0, length);
  first_ = std::clamp(first_, 0, length - room);
  int row = 0;
  for (; row < room; ++row) pane.put(row, 0, body[first_ + row], style_);
  for (const std::string& line : foot) pane.put(row++, 0, line);
}

bool LinePrompt::press(Key key) {
  line_.press(key);
  if (key == key_enter && !split(line_.text(), " ").empty()) entered_(line_.text());
  return key != key_enter && key != key_escape;
}

bool ComplaintForm::press(Key key) {
  if (people_.empty() || key == key_escape) return false;
  if (key == key_down && chosen_ + 1 < std::ssize(people_)) ++chosen_;
  if (key == key_up) chosen_ = std::max(0, chosen_ - 1);
  reason_.press(key);
  if (key != key_enter || chosen_ < 0) return true;
  entered_(people_.at(chosen_).player + " " + reason_.text());
  return false;
}

void ComplaintForm::draw(const Pane& pane) {
  if (people_.empty()) {
    pane.put(0, 0, Complaint::nobody, strong);
    return;
  }
  pane.put(0, 0, "Report a player: Down and Up choose, Enter sends, Esc cancels.", heading_style);
  const int top = 2 + draw_text(pane.below(1), Complaint::what_is_sent);
  std::vector<StyledLine> lines;
  lines.reserve(people_.size());
  for (const Bystander& one : people_)
    lines.push_back({(std::ssize(lines) == chosen_ ? "> " : "  ") + one.line()});
  const int rows = std::min(static_cast<int>(lines.size()), pane.rows - top - 2);
  draw_list(pane.part(top, 0, rows, pane.columns), lines, chosen_);
  reason_.draw(pane.below(top + rows + 1), "Reason (optional): ");
}

}  // namespace dicehall::client
