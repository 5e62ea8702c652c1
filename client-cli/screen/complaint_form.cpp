#include "client-cli/screen/complaint_form.hpp"

#include <algorithm>

#include "client-cli/screen/pieces.hpp"

namespace dicehall::client {

LineEditor::Outcome ComplaintForm::press(Key key) {
  using enum LineEditor::Outcome;
  if (people_.empty()) return cancelled;
  if (key == key_down && chosen_ + 1 < std::ssize(people_)) ++chosen_;
  if (key == key_up) chosen_ = std::max(0, chosen_ - 1);
  if (key == key_enter) return chosen_ < 0 ? typing : entered;
  return reason_.press(key);
}

Complaint ComplaintForm::complaint() const {
  return {people_.at(chosen_), boost::trim_copy(reason_.text())};
}

void ComplaintForm::draw(const Pane& pane) const {
  if (people_.empty()) {
    pane.put(0, 0, Complaint::nobody, strong);
    return;
  }
  pane.put(0, 0, "Report a player: Down and Up choose, Enter sends, Esc cancels.",
           {.colour = Colour::yellow, .bold = true});
  const int top = 2 + draw_text(pane.below(1), Complaint::what_is_sent);
  const int count = static_cast<int>(people_.size());
  const Pane list = pane.part(top, 0, std::min(count, pane.rows - top - 2), pane.columns);
  const int first = std::max(0, chosen_ + 1 - list.rows);
  for (int i = first; i < count; ++i)
    list.put(i - first, 0, (i == chosen_ ? "> " : "  ") + people_[i].line(),
             {.reverse = i == chosen_});
  reason_.draw(pane.below(top + list.rows + 1), "Reason (optional): ");
}

}  // namespace dicehall::client
