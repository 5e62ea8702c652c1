#pragma once

#include "protocol/table_parts.hpp"

// The message `games`, whose entries are also the games' game.json. See fields.hpp, and for the
// meaning docs/games.md.

namespace dicehall {

/// What those without a login may play. `casual` is all but rated games and tournaments.
BOOST_DEFINE_FIXED_ENUM_CLASS(Guests, std::uint8_t, all, casual, none)

namespace message {

struct SeatRange {
  SeatCount min;
  SeatCount max;
  SeatCount default_;

  void check(const JsonValue& json) const;
};
BOOST_DESCRIBE_STRUCT(SeatRange, (), (min, max, default_))

/// A house bot.
struct StrategyDescription {
  std::string strategy;
  std::string description;
  std::optional<SeatCount> seats;  ///< The only number that it can play with.
  Flag solved;                     ///< Whether it needs the solver.
  Flag blind;                      ///< It makes any legal move, and the game has no code for it.
};
BOOST_DESCRIBE_STRUCT(StrategyDescription, (), (strategy, description, seats, solved, blind))

struct ActionDescription {
  std::string action;
  std::string title;
  std::optional<std::string> description;
  IfAny<Members> arguments;  ///< The JSON Schema of each.
  Flag clock_only;           ///< No client can send it.
};
BOOST_DESCRIBE_STRUCT(ActionDescription, (), (action, title, description, arguments, clock_only))

struct Sentence {
  IfAny<Members> when;  ///< The values that the event must have; null is an absent field.
  std::string text;
  std::optional<std::string> banner;  ///< A word or two, to be told large.
  Flag loss;                          ///< Whether that is bad news.
};
BOOST_DESCRIBE_STRUCT(Sentence, (), (when, text, banner, loss))

struct EventDescription {
  std::string type;
  std::optional<Members> fields;
  std::vector<Sentence> sentences;  ///< The first that fits tells the event.
};
BOOST_DESCRIBE_STRUCT(EventDescription, (), (type, fields, sentences))

struct StatisticDescription {
  std::string statistic;
  std::string title;
  IfAny<std::vector<std::string>> labels;
};
BOOST_DESCRIBE_STRUCT(StatisticDescription, (), (statistic, title, labels))

/// A row of the score sheet.
struct RowDescription {
  std::string row;
  std::string title;
  std::optional<std::string> description;
};
BOOST_DESCRIBE_STRUCT(RowDescription, (), (row, title, description))

/// What the lobby shows.
struct Picture {
  IfAny<std::vector<int>> dice;
  std::optional<std::string> color;  ///< As in CSS.
  std::optional<std::string> path;   ///< As in SVG, within 100 by 100.
};
BOOST_DESCRIBE_STRUCT(Picture, (), (dice, color, path))

/// What the plain view shows. Each text but `script` is where to find a value, as `state.pot` is.
struct ViewDescription {
  IfAny<Members> facts;  ///< The label of each value that is shown for the whole table.
  IfAny<Members> seats;  ///< And of each in a seat's row.
  std::optional<std::string> dice;
  std::optional<std::string> aside;   ///< The dice that have been set aside.
  std::optional<std::string> bid;     ///< What is claimed of the cups, as a `count` and a `face`.
  std::optional<std::string> marked;  ///< The faces that count under the cups.
  std::optional<std::string> scores;  ///< A list, by seat.
  std::optional<JsonValue> target;    ///< The score to reach. It may be a number.
  std::optional<std::string> pot;     ///< What the seat whose turn it is stands to add.
  std::optional<std::string>
      sheets;  ///< A list, by seat, of the points in each row that is filled.
  IfAny<std::vector<RowDescription>> rows;
  std::optional<std::string> script;
};
BOOST_DESCRIBE_STRUCT(ViewDescription, (),
                      (facts, seats, dice, aside, bid, marked, scores, target, pot, sheets, rows,
                       script))

struct GameDescription {
  std::string game;
  std::optional<int> order;
  std::string title;
  std::string summary;
  std::vector<std::string> rules;
  std::optional<Picture> picture;
  int version = 1;  ///< Of its rules.
  SeatRange seats;
  Between<1, 100> dice = 1;         ///< How many lie there before the first throw.
  IfAny<std::vector<Sides>> sides;  ///< Those that they can have, unless that is always six.
  /// It starts at once, and players come and go. Otherwise it starts when full, and the house takes
  /// over from a player who leaves.
  Flag drop_in;
  Flag cups;  ///< It hides dice under them.
  bool rated = false;
  std::optional<JsonValue> options;  ///< Their JSON Schema.
  /// The first plays for the clock, and takes a seat over.
  std::vector<StrategyDescription> strategies;
  std::vector<ActionDescription> actions;
  Members state;
  IfAny<Members> joined;
  IfAny<Members> preview;
  IfAny<Members> schemas;
  std::optional<ViewDescription> view;
  IfAny<std::vector<EventDescription>> events;
  IfAny<std::vector<StatisticDescription>> statistics;

  void check(const JsonValue& json) const;
};
BOOST_DESCRIBE_STRUCT(GameDescription, (),
                      (game, order, title, summary, rules, picture, version, seats, dice, sides,
                       drop_in, cups, rated, options, strategies, actions, state, joined, preview,
                       schemas, view, events, statistics))

/// What the server can play, and with whom.
struct Games {
  static constexpr std::string_view type = "games";
  Written<std::vector<GameDescription>> games;
  Written<std::vector<EventDescription>> events;  ///< Those of any table.
  Guests guests = Guests::all;
  std::optional<std::string> login_url;  ///< Where people sign in, to come back with a JWT.
};
BOOST_DESCRIBE_STRUCT(Games, (), (games, events, guests, login_url))

}  // namespace message

/// Whether an argument's schema says that it is the `places` of dice, a `face`, a `row` or a
/// `seat`.
bool has_format(const JsonValue& schema, std::string_view format);

struct GameDescription : message::GameDescription {
  using Strategy = message::StrategyDescription;
  using ActionKind = message::ActionDescription;

  /// Throws a JsonError.
  explicit GameDescription(const JsonValue& entry, Unknown unknown = Unknown::ignored);

  /// Null if there is none of that name.
  const Strategy* strategy(std::string_view wanted) const;
  const ActionKind* action(std::string_view wanted) const;
  const message::RowDescription* row(std::string_view wanted) const;
  std::int64_t most_sides() const {
    return sides.empty() ? 6 : std::ranges::max(sides, std::less()).value;
  }

  JsonValue json;  ///< All of it.
  std::string name = game;
  std::size_t min_seats = seats.min;
  std::size_t max_seats = seats.max;
  std::size_t default_seats = seats.default_;
};

/// The message `games`.
struct Catalog {
  /// Throws a JsonError.
  explicit Catalog(const JsonValue& message);

  /// Null if there is no such game.
  const GameDescription* find(std::string_view name) const;

  JsonValue json;
  std::vector<GameDescription> games;
  std::vector<message::EventDescription> events;  ///< Those of any table.
};

}  // namespace dicehall
