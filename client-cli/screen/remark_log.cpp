#include "client-cli/screen/remark_log.hpp"

#include <algorithm>

#include "client-cli/screen/pieces.hpp"

namespace dicehall::client {
namespace {

Style style_of(Remark::Kind kind) {
  using enum Remark::Kind;
  if (kind == alarm) return alarming;
  if (kind == chat) return {.colour = Colour::cyan};
  return kind == event ? Style{} : Style{.colour = Colour::yellow};
}

}  // namespace

void RemarkLog::add(const Remark& remark) {
  constexpr std::size_t max_remarks = 200;
  remarks_.push_front(remark);
  if (remarks_.size() > max_remarks) remarks_.pop_back();
  if (!remark.dice.empty()) last_roll_ = remark;
}

int RemarkLog::draw_roll(const Pane& pane) const {
  if (!last_roll_) return 0;
  const Remark dice{.text = "Dice " + dice_text(last_roll_->dice), .mark = last_roll_->mark};
  int rows = draw_text(pane, dice.full_text(), strong);
  if (!last_roll_->roller.empty()) pane.put(rows++, 0, "rolled by " + last_roll_->roller);
  if (last_roll_->mark == Verdict::Mark::committed) pane.put(rows++, 0, "w tells why", faint);
  return rows + 1;
}

void RemarkLog::draw(const Pane& pane) const {
  std::deque<std::pair<std::string, Style>> lines;
  for (const Remark& remark : remarks_) {
    if (std::ssize(lines) >= pane.rows) break;
    const auto wrapped = wrap(remark.full_text(), pane.columns - 1);
    for (std::size_t i = wrapped.size(); i-- > 0;) {
      lines.emplace_front((i == 0 ? "" : " ") + wrapped[i], style_of(remark.kind));
    }
  }
  int row = std::min(0, pane.rows - static_cast<int>(lines.size()));
  for (const auto& [text, style] : lines) pane.put(row++, 0, text, style);
}

}  // namespace dicehall::client
