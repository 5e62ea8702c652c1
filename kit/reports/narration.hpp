#pragma once

#include <string>
#include <vector>

#include "protocol/catalog.hpp"
#include "protocol/seat.hpp"

namespace dicehall {

/// Tells a table's events as sentences that are safe to print, keeping track of who sits where.
class Narrator {
 public:
  /// `table` is a `joined` message, or a log's first line.
  Narrator(const Catalog& catalog, const JsonValue& table);
  /// For a game that the catalog may lack, or have in another version.
  Narrator(const Catalog& catalog, const GameDescription* game, const JsonValue& table);

  struct Banner {
    std::string text;
    bool is_loss = false;
  };

  /// One sentence; empty for an event that the catalog has none for.
  std::string tell(const JsonValue& event);
  /// If its sentence has one.
  std::optional<Banner> banner_of(const JsonValue& event) const;

  /// The occupant's name, with the seat's number if it could be taken for another's.
  std::string name(Seat seat) const;

 private:
  const message::Sentence* sentence_for(const JsonValue& event) const;
  std::string in_words(const JsonValue& value) const;
  /// Such as "Ada [1 3 3], Bob [2 6]".
  std::string cups_text(const JsonValue& cups) const;
  std::string fill(std::string_view pattern, const JsonValue& event) const;
  void set_name(Seat seat, const std::string& name);

  struct Name {
    std::string text;  ///< Empty for a free seat.
    std::string look;
    std::string numbered_look;
  };

  std::vector<message::EventDescription> event_kinds_;
  std::vector<message::RowDescription> rows_;
  std::array<Name, max_seats> names_;
};

/// "[1,2,5]"
std::string dice_text(const std::vector<int>& dice);

/// The `seats` of a `stats` message, as lines like "Player 1 traversed: up-3, down-7": the
/// `first` statistics of each seat. A `narrator` gives the seats their names.
std::string statistics_text(const JsonValue& seats, std::size_t first = SIZE_MAX,
                            const Narrator* narrator = nullptr);

}  // namespace dicehall
