#pragma once

#include "client-cli/screen/argument_prompt.hpp"
#include "client-cli/screen/complaint_form.hpp"
#include "client-cli/screen/game_panes.hpp"
#include "client-cli/screen/move_keys.hpp"
#include "client-cli/screen/navigation.hpp"
#include "client-cli/screen/remark_log.hpp"
#include "client-cli/screen/text_page.hpp"

namespace dicehall::client {

class TableScreen {
 public:
  TableScreen(Session& session, const JsonValue& joined, Navigation navigation);

  TableClient& client() { return client_; }
  void note(const Remark& remark);
  void press(Key key);
  /// `waiting` counts the other games where it is the user's turn.
  void draw(const Pane& screen, std::size_t waiting);
  /// The result, the ratings, the review and the statistics, as far as they have come.
  std::string summary() const;
  /// Whether the user's game of a tournament has ended, and they have had time to read how.
  bool is_time_to_go_back() const;

 private:
  enum class Page : std::uint8_t { table, statistics };

  void changed();
  void play(const Action& action);
  bool press_command(Key key);
  void leave();
  void show_statistics();

  void draw_side(const Pane& pane) const;
  int draw_seats(const Pane& pane) const;
  void draw_statistics(const Pane& pane) const;
  void draw_status(const Pane& line) const;
  std::string keys_line() const;

  Session& session_;
  Navigation navigation_;
  TableClient client_;
  const GamePanes& panes_;

  RemarkLog log_;
  std::optional<Remark> refusal_;  ///< Shown until the next key.
  MoveKeys moves_;
  std::string shown_scene_;
  std::optional<TextPage> help_;
  std::optional<LineEditor> chat_;
  std::optional<ComplaintForm> complaint_;
  std::optional<ArgumentPrompt> prompt_;
  std::string preview_;
  std::int64_t previewed_seq_ = -1;
  std::string verdict_;
  std::string review_;
  std::string statistics_;
  Page page_ = Page::table;
  bool is_my_turn_ = false;
  bool ended_ = false;
  std::optional<Deadline> goes_back_at_;
};

}  // namespace dicehall::client
