#pragma once

#include <set>

#include "client-cli/table/table_view.hpp"

// What the viewer may do now, from the legal moves that the server lists.

namespace dicehall::client {

/// The name of the action's argument of that format; empty if it has none.
std::string argument_of(const TableView& view, std::string_view action, std::string_view format);
/// Those of the viewer's listed moves that have all the arguments that `begun` has.
std::vector<message::WholeMove> moves_like(const TableView& view, const Action& begun);
/// What its action needs, each with the values that go with those that `begun` has.
std::vector<Parameter> arguments_of(const TableView& view, const Action& begun);

struct Offer : message::WholeMove {
  JsonValue value;
};

/// Each of the turn's moves that has an argument of that format, with its value.
std::vector<Offer> offers_of(const TableView& view, const message::Turn* turn,
                             std::string_view format);
/// Whether a move's `places` include all that are `picked`.
bool takes_all(const JsonValue& places, const std::set<int>& picked);
/// The places of the dice that some move of the viewer's takes.
std::set<int> pickable_places(const TableView& view);
/// Those of the dice that lay still in the latest throw.
std::set<int> held_places(const TableView& view);
/// Those of them that the viewer has held, and may go on holding.
std::set<int> own_held_places(const TableView& view);
std::vector<int> faces_at(const TableView& view, const std::vector<int>& places);

/// The dice and the row that the viewer has picked for the next move.
class Selection {
 public:
  /// Begins anew at each step, with the dice that are still held.
  void follow(const TableView& view);
  /// Unless no move takes that die.
  void toggle(int place, const TableView& view);
  /// To the next open row, below or above.
  void move_row(bool is_down, const TableView& view);
  /// With whatever of its arguments can be picked.
  Action begin(const std::string& action, const TableView& view) const;

  std::set<int> places;
  std::string row;

 private:
  std::pair<Count, Seq> position_{-1, -1};
};

}  // namespace dicehall::client
