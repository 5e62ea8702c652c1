#include "client-cli/screen/terminal.hpp"

#include <algorithm>
#include <clocale>
#include <cwchar>

#include <langinfo.h>
#include <unistd.h>

#include "common/flags/process.hpp"
#include "common/text/text.hpp"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>

namespace dicehall::client {
namespace {

bool is_utf8_locale() {
  return std::string_view(nl_langinfo(CODESET)) == "UTF-8";
}

bool uses_colour() {
  return has_colors() && !environment("NO_COLOR");
}

/// With "?" for each character that this terminal cannot show.
std::wstring displayable(std::string_view text) {
  const bool utf8 = is_utf8_locale();
  std::wstring characters;
  for (const char32_t code_point : code_points(printable(text))) {
    const auto character = static_cast<wchar_t>(code_point);
    characters += code_point < 0x80 || (utf8 && wcwidth(character) >= 0) ? character : L'?';
  }
  return characters;
}

int columns_of(std::wstring_view characters) {
  int columns = 0;
  for (const wchar_t character : characters) columns += wcwidth(character);
  return columns;
}

std::wstring_view start_that_fits(std::wstring_view characters, int columns) {
  std::size_t length = 0;
  while (length < characters.size() && (columns -= wcwidth(characters[length])) >= 0) ++length;
  return characters.substr(0, length);
}

std::string narrow(std::wstring_view characters) {
  std::string text;
  for (const wchar_t character : characters) text += to_utf8(static_cast<char32_t>(character));
  return text;
}

}  // namespace

Pane Pane::part(int row, int column, int part_rows, int part_columns) const {
  return {top + row, left + column, std::min(part_rows, rows - row),
          std::min(part_columns, columns - column)};
}

int Pane::put(int row, int column, std::string_view text, Style style) const {
  if (row < 0 || row >= rows || column < 0) return column;
  const std::wstring characters = displayable(text);
  const std::wstring_view shown = start_that_fits(characters, columns - column);
  const attr_t attributes =
      (style.bold ? A_BOLD : 0) | (style.dim ? A_DIM : 0) | (style.reverse ? A_REVERSE : 0);
  wattr_set(stdscr, attributes, static_cast<short>(uses_colour() ? style.colour : Colour::plain),
            nullptr);
  if (!shown.empty())
    mvwaddnwstr(stdscr, top + row, left + column, shown.data(), static_cast<int>(shown.size()));
  return column + columns_of(shown);
}

std::unique_ptr<Terminal> Terminal::open() {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0 ||
      environment("TERM").value_or("dumb") == "dumb") {
    return nullptr;
  }
  static_cast<void>(std::setlocale(LC_CTYPE, ""));
  SCREEN* screen = newterm(nullptr, stdout, stdin);
  return std::unique_ptr<Terminal>(screen != nullptr ? new Terminal(screen) : nullptr);
}

Terminal::Terminal(void* screen) : screen_(screen) {
  cbreak();
  noecho();
  curs_set(0);
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(50);
  if (!uses_colour()) return;
  start_color();
  use_default_colors();
  // Colour is in the order of the standard terminal colours.
  for (short colour = COLOR_RED; colour <= COLOR_CYAN; ++colour) init_pair(colour, colour, -1);
  init_pair(COLOR_WHITE, COLOR_WHITE, COLOR_BLACK);
}

Terminal::~Terminal() {
  endwin();
  delscreen(static_cast<SCREEN*>(screen_));
}

std::optional<Key> Terminal::next_key() {
  wint_t code = 0;
  const int kind = wget_wch(stdscr, &code);
  if (kind == ERR) return {};
  if (kind != KEY_CODE_YES) return code == '\b' ? key_backspace : code == '\r' ? key_enter : code;
  // clang-format off
  switch (code) {
    case KEY_UP: return key_up;
    case KEY_DOWN: return key_down;
    case KEY_LEFT: return key_left;
    case KEY_RIGHT: return key_right;
    case KEY_ENTER: return key_enter;
    case KEY_BACKSPACE: return key_backspace;
    default: return key_other;
  }
  // clang-format on
}

Pane Terminal::begin_frame() {
  werase(stdscr);
  return {0, 0, getmaxy(stdscr), getmaxx(stdscr)};
}

void Terminal::ring() {
  beep();
}

void Terminal::show() {
  wrefresh(stdscr);
}

std::string_view glyph(std::string_view fancy, std::string_view ascii) {
  return is_utf8_locale() ? fancy : ascii;
}

int width_of(std::string_view text) {
  return columns_of(displayable(text));
}

std::string fit(std::string_view text, int columns) {
  const std::wstring characters = displayable(text);
  const std::wstring_view shown = start_that_fits(characters, columns);
  return narrow(shown).append(std::max(0, columns - columns_of(shown)), ' ');
}

std::vector<std::string> wrap(std::string_view text, int columns) {
  const std::wstring characters = displayable(text);
  std::vector<std::string> lines;
  for (std::wstring_view rest = characters; !rest.empty();) {
    std::size_t length = std::max<std::size_t>(1, start_that_fits(rest, columns).size());
    const std::size_t space = rest.rfind(L' ', length);
    if (length < rest.size() && space != std::wstring_view::npos && space > 0) length = space;
    lines.push_back(narrow(rest.substr(0, length)));
    rest.remove_prefix(std::min(rest.find_first_not_of(L' ', length), rest.size()));
  }
  return lines;
}

}  // namespace dicehall::client
