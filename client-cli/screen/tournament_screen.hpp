#pragma once

#include "client-cli/screen/complaint_form.hpp"
#include "client-cli/screen/line_editor.hpp"
#include "client-cli/screen/navigation.hpp"
#include "client-cli/screen/remark_log.hpp"
#include "client-cli/tournament/tournament_client.hpp"
#include "client-cli/tournament/tournament_tables.hpp"

namespace dicehall::client {

class TournamentScreen {
 public:
  TournamentScreen(Session& session, const std::string& code, Navigation navigation);

  TournamentClient& client() { return client_; }
  void note(const Remark& remark);
  void press(Key key);
  /// `waiting` counts the games where it is the user's turn.
  void draw(const Pane& screen, std::size_t waiting);
  /// The final standings, or else how to come back.
  std::string summary() const;

  /// Whether the player should now be taken to the game that calls for them.
  bool is_time_to_go() const;
  /// Goes to that game, or back to the one that they have walked away from.
  void go_to_my_game();

 private:
  enum class Page : std::uint8_t { standings, playing, cross_table, games };

  void press_command(Key key);
  void press_as_organiser(Key key);
  void open(Page page);
  void choose();
  Deadline time_to_go() const;
  Listing listing() const;
  const TournamentView::Entrant* selected_entrant() const;
  int draw_heading(const Pane& pane) const;
  void draw_listing(const Pane& pane);
  void draw_status(const Pane& line) const;
  std::string keys_line() const;
  const TournamentView& view() const { return *client_.view(); }

  Session& session_;
  Navigation navigation_;
  TournamentClient client_;
  RemarkLog log_;
  std::optional<Remark> refusal_;  ///< Shown until the next key.
  std::optional<LineEditor> chat_;
  std::optional<ComplaintForm> complaint_;
  Page page_ = Page::standings;
  std::size_t selected_ = 0;
  std::size_t first_column_ = 0;
  std::string whose_games_;
  std::optional<TournamentView> their_games_;
};

}  // namespace dicehall::client
