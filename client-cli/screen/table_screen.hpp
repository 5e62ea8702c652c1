#pragma once

#include <deque>

#include "client-cli/screen/argument_prompt.hpp"
#include "client-cli/screen/game_panes.hpp"
#include "client-cli/table/table_request.hpp"

namespace dicehall::client {

/// Where a screen can send the user. None of these takes effect before the call has returned.
struct Navigation {
  std::function<void(const TableRequest&)> go_to;
  std::function<void()> to_lobby;
  std::function<void()> accept_invitation;
  std::function<void()> quit;
  std::function<void()> redraw;
};

class TableScreen {
 public:
  TableScreen(Session& session, const JsonValue& joined, Navigation navigation);

  TableClient& client() { return client_; }
  void note(const Remark& remark);
  void press(Key key);
  void draw(const Pane& screen) const;
  /// The result, the ratings, the review and the statistics, as far as they have come.
  std::string summary() const;

 private:
  enum class Page : std::uint8_t { table, statistics, rules };

  void changed();
  void play(const Action& action);
  bool press_command(Key key);
  void show_statistics();

  void draw_side(const Pane& pane) const;
  int draw_seats(const Pane& pane) const;
  void draw_remarks(const Pane& pane) const;
  void draw_statistics(const Pane& pane) const;
  void draw_status(const Pane& line) const;
  std::string clock_text() const;
  std::string turn_text() const;

  Session& session_;
  Navigation navigation_;
  TableClient client_;
  const GamePanes& panes_;

  std::deque<Remark> remarks_;  ///< Newest first.
  std::optional<Remark> last_roll_;
  std::optional<Remark> refusal_;  ///< Shown until the next key.
  std::deque<Key> moves_;          ///< Pressed while an action was on its way.
  std::optional<LineEditor> chat_;
  std::optional<ArgumentPrompt> prompt_;
  std::string review_;
  std::string statistics_;
  Page page_ = Page::table;
  bool is_my_turn_ = false;
  bool ended_ = false;
};

}  // namespace dicehall::client
