#pragma once

#include <memory>
#include <string>

#include "client-cli/screen/felt.hpp"
#include "client-cli/table/table_client.hpp"
#include "common/containers/registered.hpp"

namespace dicehall::client {

/// How a game looks and which keys play it. As it stands, this is the plain view of any game; a
/// game may register one that overrides a part. The table's screen does all the rest.
class GamePanes {
 public:
  using Own = Registered<std::unique_ptr<const GamePanes>>;
  static constexpr int columns = 50;

  static const GamePanes& of(const GameDescription& game);
  virtual ~GamePanes() = default;

  /// Goes beside the title.
  virtual void draw_indicator(const Pane& line, const TableView& view) const;
  virtual void draw_table(const Pane& pane, const TableClient& client) const {
    draw_plain_table(pane, client.view(), client.selection());
  }
  /// If the table has no row for each seat, they are listed beside it.
  virtual bool draws_seats() const { return true; }
  /// A few characters on where a seat stands, for that list.
  virtual std::string standing(const TableView& view, Seat seat) const;
  /// The screen asks for any arguments, if the action has none yet.
  virtual std::optional<Action> action_for(Key key, const TableView& view) const;
  /// Changes whenever a key would come to mean something else than when it was pressed.
  virtual std::string scene(const TableView& view) const;
  /// What to ask, on the viewer's turn, before an action that would be regretted. Often nothing.
  virtual std::string question_before(const Action& /*action*/, const TableView& /*view*/) const {
    return "";
  }
  /// The keys of this turn, in a few words.
  virtual std::string keys_help(const TableView& view, const message::Turn& turn) const;
  /// All the game's keys, for the help.
  virtual std::string keys_guide(const TableView& view) const;

 private:
  static void draw_plain_table(const Pane& pane, const TableView& view, const Selection& selection);
};

}  // namespace dicehall::client
