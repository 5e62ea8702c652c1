#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dicehall::client {

/// All but the last keep the terminal's own background.
enum class Colour : std::uint8_t { plain, red, green, yellow, blue, magenta, cyan, white_on_black };

struct Style {
  Colour colour = Colour::plain;
  bool bold = false;
  bool dim = false;
  bool reverse = false;
};

inline constexpr Style strong{.bold = true};
inline constexpr Style faint{.dim = true};

/// The Unicode code point of a key, or one of these.
using Key = char32_t;
inline constexpr Key key_enter = '\n';
inline constexpr Key key_escape = 0x1B;
inline constexpr Key key_backspace = 0x7F;
inline constexpr Key key_up = 0x110000;
inline constexpr Key key_down = key_up + 1;
inline constexpr Key key_left = key_up + 2;
inline constexpr Key key_right = key_up + 3;
inline constexpr Key key_other = key_up + 4;  ///< A resize, too.

/// A rectangle of the screen, which cuts off what does not fit. All text reaches the terminal
/// through here, where it is made printable.
struct Pane {
  int top = 0;
  int left = 0;
  int rows = 0;
  int columns = 0;

  Pane part(int row, int column, int part_rows, int part_columns) const;
  Pane below(int row) const { return part(row, 0, rows, columns); }
  /// Returns the column after the text.
  int put(int row, int column, std::string_view text, Style style = {}) const;
};

/// Holds the terminal in full-screen mode for as long as it lives.
class Terminal {
 public:
  /// Null if the input or output is no terminal that can do this.
  static std::unique_ptr<Terminal> open();
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  /// Never waits.
  static std::optional<Key> next_key();
  /// A blank screen to draw on, which `show` then shows.
  static Pane begin_frame();
  static void show();
  static void ring();

 private:
  explicit Terminal(void* screen);

  void* screen_;
};

/// `fancy` in a UTF-8 locale, and `ascii` in any other.
std::string_view glyph(std::string_view fancy, std::string_view ascii);

/// The columns that a text takes.
int width_of(std::string_view text);
/// Cut, or padded with spaces, to take exactly `columns`.
std::string fit(std::string_view text, int columns);
/// Broken into lines, at spaces where possible.
std::vector<std::string> wrap(std::string_view text, int columns);

}  // namespace dicehall::client
