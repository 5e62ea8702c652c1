#pragma once

#include "client-cli/model/lobby_model.hpp"
#include "client-cli/screen/terminal.hpp"
#include "client-cli/table/new_table.hpp"
#include "client-cli/table/parameter.hpp"
#include "client-cli/tournament/new_tournament.hpp"

namespace dicehall::client {

/// The choices for a new table or tournament: its game, its opponents or terms, and its options.
class TableForm {
 public:
  using Purpose = LobbyModel::Form;

  TableForm(Catalog catalog, Purpose purpose);

  Purpose purpose() const { return purpose_; }
  void press(Key key);
  /// Both throw BadInput for a number that is out of range.
  NewTable table() const;
  NewTournament tournament() const;
  void draw(const Pane& pane) const;

 private:
  /// Holds one of its `values`, or else a typed number.
  struct Field {
    std::string title;
    std::string value;
    std::vector<Parameter::Choice> values;  ///< A label is the help for its value.
    std::optional<Parameter> option;

    static Field of(const Parameter& option);
    void turn(int by);
    /// Nothing if it is empty. Throws BadInput.
    std::optional<JsonValue> read() const;
  };

  enum Place : std::uint8_t {
    game_field,
    seats_field,
    others_field,
    clock_field,
    house_field = seats_field
  };

  const GameDescription& game() const;
  void ask_about(const GameDescription& described);
  void ask_about_seats(const GameDescription& described);
  void ask_about_terms(const GameDescription& described);
  GivenOptions options() const;

  Catalog catalog_;
  Purpose purpose_;
  std::vector<Field> fields_;
  std::size_t first_option_ = 0;  ///< Among the fields.
  std::size_t selected_ = 0;
  bool typing_ = false;  ///< The first digit replaces the number, and later ones add to it.
};

}  // namespace dicehall::client
