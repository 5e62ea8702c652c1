#include "client-cli/screen/text_page.hpp"

#include <algorithm>

#include "client-cli/screen/pieces.hpp"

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
  for (; row < room; ++row) pane.put(row, 0, body[first_ + row]);
  for (const std::string& line : foot) pane.put(row++, 0, line);
}

}  // namespace dicehall::client
