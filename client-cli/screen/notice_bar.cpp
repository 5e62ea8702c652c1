#include "client-cli/screen/notice_bar.hpp"

#include <utility>

#include "client-cli/screen/pieces.hpp"

namespace dicehall::client {
namespace {

constexpr Style official{.colour = Colour::yellow, .bold = true, .reverse = true};

}  // namespace

void NoticeBar::post(std::string text) {
  text_ = std::move(text);
  is_open_ = is_open_ && stands();
}

void NoticeBar::draw(const Pane& line) const {
  const std::string whole = " Operator: " + text_;
  const std::string_view short_hint = "  * to dismiss ";
  const bool fits = width_of(whole) + width_of(short_hint) <= line.columns;
  const std::string_view hint = fits ? short_hint : "...  * for more ";
  line.put(0, 0, fit(whole, line.columns - width_of(hint)).append(hint), official);
}

void NoticeBar::press(Key key) {
  if (key == '*') text_.clear();
  is_open_ = false;
}

void NoticeBar::draw_whole(const Pane& screen) const {
  screen.put(0, 0, " The operator says ", official);
  draw_text(screen.part(2, 0, screen.rows - 3, screen.columns), text_);
  screen.put(screen.rows - 1, 0, "* dismisses the notice  Any other key keeps it", faint);
}

}  // namespace dicehall::client
