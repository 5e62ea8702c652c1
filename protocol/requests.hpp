#pragma once

#include "protocol/action.hpp"
#include "protocol/practice.hpp"
#include "protocol/table_parts.hpp"
#include "protocol/tournament_parts.hpp"

// Every request, declared once. See fields.hpp. A `check` refuses what the types alone would allow.

namespace dicehall {

/// For a request about ratings that names none.
inline constexpr std::string_view default_game = "slop";

/// Lets a request that opens a table be repeated: the same player's same key gets the same table.
struct CreationKey : std::string {
  static constexpr std::string_view schema = R"({"type":"string","minLength":1,"maxLength":128})";
  static CreationKey read(const JsonValue& json);
};

/// A place in the list of tables.
struct ListCursor : TableId {
  static ListCursor read(const JsonValue& json);
};

namespace request {

/// Comes first, once, with a `name` for a new guest, a `token` or a `code` for a known player, or a
/// `jwt`. Answered by `welcome`.
struct Hello {
  static constexpr std::string_view type = "hello";
  std::optional<std::string> name;
  std::optional<std::string> token;
  std::optional<std::string> password;  ///< With `name`, on a private server.
  Flag bot;                             ///< Marks a new player as a program.
  std::optional<std::string> code;      ///< A link code or a recovery key.
  /// From the operator's site. Its `sub` says who the player is, and its `name` what they are
  /// called.
  std::optional<std::string> jwt;

  void check(const JsonValue& json) const;
};
BOOST_DESCRIBE_STRUCT(Hello, (), (name, token, password, bot, code, jwt))

/// Asks what the server can play, even before `hello`. Answered by `games`.
struct Games {
  static constexpr std::string_view type = "games";
};
BOOST_DESCRIBE_STRUCT(Games, (), ())

/// Opens a table. The creator takes the first seat that has no bot, or else watches. Answered by
/// `joined`.
struct Create {
  static constexpr std::string_view type = "create";
  std::string game;
  std::optional<SeatCount> seats;    ///< By default the length of `lineup`, or the game's usual.
  std::optional<JsonValue> options;  ///< The game's.
  IfAny<std::vector<std::string>> bots;  ///< For the last seats. One must remain for the creator.
  /// Instead of `bots`, an entry for every seat: a strategy, or null for a player.
  IfAny<BySeat<std::optional<std::string>>> lineup;
  /// Makes a competition: for every seat the player it is kept for, or null for the next of `bots`.
  IfAny<BySeat<std::optional<PlayerId>>> players;
  Flag private_;                            ///< Keeps the table out of `list`.
  std::optional<TurnSeconds> turn_seconds;  ///< The clock; 0 is none. By default the server's.
  std::optional<Practice> practice;
  std::optional<CreationKey> key;  ///< The same player's same key gets the same table.

  void check(const JsonValue& json) const;
};
BOOST_DESCRIBE_STRUCT(Create, (),
                      (game, seats, options, bots, lineup, players, private_, turn_seconds,
                       practice, key))

struct AboutTable {
  TableId table;
};
BOOST_DESCRIBE_STRUCT(AboutTable, (), (table))

/// What a connection that comes to a table wants of its past. Either brings the latest chat too.
struct Backlog {
  std::optional<Seq> since;              ///< The updates after this `seq` follow `joined`.
  std::optional<Between<0, 64>> recent;  ///< Without `since`, so many of the latest do.
};
BOOST_DESCRIBE_STRUCT(Backlog, (), (since, recent))

/// Returns to the seat that the player holds, or else takes the first free one. Answered by
/// `joined`.
struct Join : AboutTable, Backlog {
  static constexpr std::string_view type = "join";
};
BOOST_DESCRIBE_STRUCT(Join, (AboutTable, Backlog), ())

/// Hears a table without a seat. Answered by `joined`.
struct Watch : AboutTable, Backlog {
  static constexpr std::string_view type = "watch";
  Flag passive;  ///< Hears it without being there: the player stays `away`.
};
BOOST_DESCRIBE_STRUCT(Watch, (AboutTable, Backlog), (passive))

/// Starts an open table with those who are there, or a tournament. Answered by `joined`.
struct Start : AboutTable {
  static constexpr std::string_view type = "start";
  IfAny<std::vector<std::string>> bots;  ///< They sit after the players.
};
BOOST_DESCRIBE_STRUCT(Start, (AboutTable), (bots))

/// Plays one of the actions in `waiting`. Answered by the `update` that the whole table gets, which
/// has no `re`: match `cause.seat` and `cause.id`.
struct Act : AboutTable {
  static constexpr std::string_view type = "act";
  Action action;
  std::optional<Count> step;  ///< With the seat's next step, it is played at most once.
  std::optional<Entropy> entropy;
  std::optional<Seal> seal;
};
BOOST_DESCRIBE_STRUCT(Act, (AboutTable), (action, step, entropy, seal))

/// Gives up a seat or an invitation, and stops hearing the table. It loses a rated game. Answered
/// by `left`.
struct Leave : AboutTable {
  static constexpr std::string_view type = "leave";
};
BOOST_DESCRIBE_STRUCT(Leave, (AboutTable), ())

/// Says a line at a table that this connection hears. Answered by `chat`.
struct Chat : AboutTable {
  static constexpr std::string_view type = "chat";
  std::string text;  ///< Under the same rules as a name, but longer.
};
BOOST_DESCRIBE_STRUCT(Chat, (AboutTable), (text))

/// Tells the operator about a player at a table that this connection hears, with its latest chat.
/// The same report made twice is kept once. Answered by `reported`.
struct Report : AboutTable {
  static constexpr std::string_view type = "report";
  PlayerId player;                    ///< One who plays there, or has chatted there.
  std::optional<std::string> reason;  ///< Up to 280 characters.
};
BOOST_DESCRIBE_STRUCT(Report, (AboutTable), (player, reason))

/// Opens or joins the sequel to a finished table where the player sat. With `game` it is the host's
/// pick, which also calls an unfinished table off. Answered by `joined`.
struct Rematch : AboutTable {
  static constexpr std::string_view type = "rematch";
  std::optional<std::string> game;          ///< The other fields need it.
  std::optional<SeatCount> seats;           ///< By default the game's most, for latecomers.
  std::optional<JsonValue> options;         ///< The game's.
  IfAny<BySeat<std::string>> bots;          ///< They count among the `seats`.
  std::optional<TurnSeconds> turn_seconds;  ///< By default the last game's.

  void check(const JsonValue& json) const;
};
BOOST_DESCRIBE_STRUCT(Rematch, (AboutTable), (game, seats, options, bots, turn_seconds))

/// Lets the host stop the game, its clock and the house. Answered by `done`.
struct Pause : AboutTable {
  static constexpr std::string_view type = "pause";
};
BOOST_DESCRIBE_STRUCT(Pause, (AboutTable), ())

/// Lets the host end a pause, or any player while the host is away. Answered by `done`.
struct Resume : AboutTable {
  static constexpr std::string_view type = "resume";
};
BOOST_DESCRIBE_STRUCT(Resume, (AboutTable), ())

/// Lets the host take a player's seat, as if they had left. Answered by `done`.
struct Unseat : AboutTable {
  static constexpr std::string_view type = "unseat";
  PlayerId player;
};
BOOST_DESCRIBE_STRUCT(Unseat, (AboutTable), (player))

/// Asks for a table's statistics. Answered by `stats`.
struct Stats : AboutTable {
  static constexpr std::string_view type = "stats";
};
BOOST_DESCRIBE_STRUCT(Stats, (AboutTable), ())

/// Asks what the choice at hand would do, if the game can tell. That comes from the rules alone, so
/// rated games allow it. Answered by `preview`.
struct Preview : AboutTable {
  static constexpr std::string_view type = "preview";
};
BOOST_DESCRIBE_STRUCT(Preview, (AboutTable), ())

/// Asks for the chances in a two-seat game of a solved kind: a finished one, or a casual one where
/// the player has no seat. Answered by `analysis`, possibly out of turn.
struct Analysis : AboutTable {
  static constexpr std::string_view type = "analysis";
};
BOOST_DESCRIBE_STRUCT(Analysis, (AboutTable), ())

/// Asks for the unfinished tables that are neither private nor dormant. Answered by `tables`.
struct List {
  static constexpr std::string_view type = "list";
  std::optional<std::string> game;
  std::optional<ListCursor> after;  ///< The `next` of an earlier answer.
};
BOOST_DESCRIBE_STRUCT(List, (), (game, after))

/// Asks for the player's unfinished tables, and for `new_table` from now on. Answered by `mine`.
struct Mine {
  static constexpr std::string_view type = "mine";
};
BOOST_DESCRIBE_STRUCT(Mine, (), ())

/// Waits for a rated game. Answered by `queued`, and later by a `joined` without `re`.
struct Queue {
  static constexpr std::string_view type = "queue";
  std::string game{default_game};
  std::optional<bool> bots;          ///< Whether to meet bots, which by default only a bot does.
  std::optional<std::string> house;  ///< Plays, unrated, if nobody comes.
  Between<0, 3600> house_after_seconds = 10;
  std::optional<TurnSeconds> house_turn_seconds;  ///< That game's clock. By default the server's.
};
BOOST_DESCRIBE_STRUCT(Queue, (), (game, bots, house, house_after_seconds, house_turn_seconds))

/// Leaves the queue, as closing the connection does. A match just made may still arrive. Answered
/// by `unqueued`.
struct Unqueue {
  static constexpr std::string_view type = "unqueue";
};
BOOST_DESCRIBE_STRUCT(Unqueue, (), ())

/// Asks for a game's best rated players. Answered by `leaderboard`.
struct Leaderboard {
  static constexpr std::string_view type = "leaderboard";
  std::string game{default_game};
};
BOOST_DESCRIBE_STRUCT(Leaderboard, (), (game))

/// Asks for the player's finished games. Without `game` or `all`, those are SLOP's and the games
/// that have no ratings, so that every `rating` is SLOP's. Answered by `history`.
struct History {
  static constexpr std::string_view type = "history";
  std::optional<Count> before;  ///< The `next` of an earlier answer.
  std::optional<std::string> game;
  Flag all;  ///< Of every game, and also the tables that the server closed.

  void check(const JsonValue& json) const;
};
BOOST_DESCRIBE_STRUCT(History, (), (before, game, all))

/// Asks for a code with which another device can become this player, in place of any earlier one.
/// Answered by `link_code`.
struct Link {
  static constexpr std::string_view type = "link";
};
BOOST_DESCRIBE_STRUCT(Link, (), ())

/// Asks for a lasting code, in place of any earlier one. Answered by `recovery_key`.
struct RecoveryKey {
  static constexpr std::string_view type = "recovery_key";
  /// One that the client has made, so that it can save the new key before the old is void: 25
  /// random characters of `0123456789ABCDEFGHJKMNPQRSTVWXYZ`.
  std::optional<std::string> key;
};
BOOST_DESCRIBE_STRUCT(RecoveryKey, (), (key))

/// Revokes the player's other tokens, the link code and the recovery key, and closes the others'
/// connections with 1008. Answered by `others_signed_out`.
struct SignOutOthers {
  static constexpr std::string_view type = "sign_out_others";
};
BOOST_DESCRIBE_STRUCT(SignOutOthers, (), ())

/// Changes the player's name, but not at tables where they sit, or in tournaments that have begun.
/// It counts as a line of chat. Answered by `renamed`.
struct Rename {
  static constexpr std::string_view type = "rename";
  std::string name;
};
BOOST_DESCRIBE_STRUCT(Rename, (), (name))

/// Opens a tournament. Answered by `joined`, as a spectator of it.
struct CreateTournament {
  static constexpr std::string_view type = "create_tournament";
  std::string name;  ///< Up to 60 characters, under the rules for a player's name.
  std::string game{default_game};
  std::optional<JsonValue> options;         ///< As in `create`, for two seats.
  std::optional<TurnSeconds> turn_seconds;  ///< By default the server's.
  WaitSeconds wait_seconds = 60;            ///< The time to come to each game; 0 is no limit.
  GamesPerPair games_per_pair = 2;
  std::optional<PairingSystem> system;  ///< By default `round_robin`.
  std::optional<SwissRounds> rounds;    ///< Only for `swiss`.
  IfAny<HouseEntrants> house;           ///< They enter as `house-1`, `house-2` and so on.
  std::optional<Count> starts_with;     ///< It starts by itself once so many players have entered.
  std::optional<CreationKey> key;       ///< As in `create`.
};
BOOST_DESCRIBE_STRUCT(CreateTournament, (),
                      (name, game, options, turn_seconds, wait_seconds, games_per_pair, system,
                       rounds, house, starts_with, key))

/// Enters a tournament. Answered by `tournament`.
struct Enter : AboutTable {
  static constexpr std::string_view type = "enter";
  std::optional<PlayerId>
      player;  ///< One who is `absent` or `removed`, for the organiser to take back.
};
BOOST_DESCRIBE_STRUCT(Enter, (AboutTable), (player))

/// Withdraws from a tournament. Answered by `tournament`.
struct Withdraw : AboutTable {
  static constexpr std::string_view type = "withdraw";
  std::optional<PlayerId> player;  ///< Another entrant, whom the organiser removes.
};
BOOST_DESCRIBE_STRUCT(Withdraw, (AboutTable), (player))

/// Lets its organiser end a tournament. Answered by `tournament`.
struct CallOff : AboutTable {
  static constexpr std::string_view type = "call_off";
};
BOOST_DESCRIBE_STRUCT(CallOff, (AboutTable), ())

/// Asks how a tournament stands. Answered by `tournament`.
struct Tournament : AboutTable {
  static constexpr std::string_view type = "tournament";
  std::optional<PlayerId> games_of;  ///< Whose `games` to list. By default the asker's.
  Flag cross_table;                  ///< Adds `against` to the standings.
};
BOOST_DESCRIBE_STRUCT(Tournament, (AboutTable), (games_of, cross_table))

/// `act` comes first, since they are tried in this order.
using Any = std::variant<Act, Hello, Create, Start, Join, Watch, Leave, List, Stats, Chat, Rematch,
                         Analysis, Queue, Unqueue, Leaderboard, History, Games, Preview, Mine, Link,
                         RecoveryKey, SignOutOthers, Rename, CreateTournament, Enter, Withdraw,
                         CallOff, Tournament, Report, Pause, Resume, Unseat>;

}  // namespace request

/// From 0, and below 64. Nothing if no request has that type.
std::optional<std::size_t> number_of_request(std::string_view type);

/// Each of these throws a Refusal or a JsonError that names the field at fault.
RequestId read_request_id(const JsonValue& message);
request::Any read_request(const JsonValue& message);

}  // namespace dicehall
