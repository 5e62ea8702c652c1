#pragma once

#include "client-cli/screen/terminal.hpp"
#include "client-cli/table/new_table.hpp"
#include "client-cli/table/parameter.hpp"

namespace dicehall::client {

/// The choices for a new table: its game, seats, opponents and options.
class TableForm {
 public:
  explicit TableForm(Catalog catalog);

  void press(Key key);
  /// Throws BadInput for a number that is out of range.
  NewTable table() const;
  void draw(const Pane& pane) const;

 private:
  /// Holds one of its `values`, or else a typed number.
  struct Field {
    std::string title;
    std::string value;
    std::vector<Parameter::Choice> values;  ///< A label is the help for its value.
    std::optional<Parameter> option;

    void turn(int by);
  };

  enum Place : std::uint8_t { game_field, seats_field, others_field };

  const GameDescription& game() const;
  void ask_about(const GameDescription& described);

  Catalog catalog_;
  std::vector<Field> fields_;
  std::size_t selected_ = 0;
  bool typing_ = false;  ///< The first digit replaces the number, and later ones add to it.
};

}  // namespace dicehall::client
