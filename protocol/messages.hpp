#pragma once

#include "protocol/catalog.hpp"
#include "protocol/practice.hpp"
#include "protocol/refusal.hpp"
#include "protocol/tournament_parts.hpp"

// Every message from the server, declared once. See fields.hpp.

namespace dicehall {

BOOST_DEFINE_FIXED_ENUM_CLASS(GameResult, std::uint8_t, won, lost, drawn, closed)
BOOST_DEFINE_FIXED_ENUM_CLASS(Mover, std::uint8_t, player, clock, house)

namespace message {

/// A request was refused. Unless the code is `unavailable`, it had no effect.
struct Error {
  static constexpr std::string_view type = "error";
  ErrorCode code{};
  std::string message;
  /// With `problem`, the two halves of a `message` about one field, for a form to show.
  std::optional<std::string> field;
  std::optional<std::string> problem;
  std::optional<Count> retry_after_ms;  ///< Wait so long, and send the request again.
  std::optional<std::string> reason;    ///< That of an operator's order.
  std::optional<UnixMs> until;          ///< When that order ends.
};
BOOST_DESCRIBE_STRUCT(Error, (), (code, message, field, problem, retry_after_ms, reason, until))

struct StandingNotice {
  std::string id;  ///< Lets a client remember that it was dismissed.
  std::string text;
  UnixMs until = 0;
};
BOOST_DESCRIBE_STRUCT(StandingNotice, (), (id, text, until))

/// A line from the operator. It replaces any other, and stands until `until` or `notice_withdrawn`.
struct Notice : StandingNotice {
  static constexpr std::string_view type = "notice";
};
BOOST_DESCRIBE_STRUCT(Notice, (StandingNotice), ())

/// The notice has run out, or the operator has taken it down.
struct NoticeWithdrawn {
  static constexpr std::string_view type = "notice_withdrawn";
};
BOOST_DESCRIBE_STRUCT(NoticeWithdrawn, (), ())

struct OwnTables {
  std::vector<TableId> tables;       ///< The unfinished ones where the player sits.
  std::vector<TableId> invitations;  ///< Those that keep a seat for the player.
  /// The unfinished ones that the player organises, or is in the standings of.
  std::vector<TableId> tournaments;
};
BOOST_DESCRIBE_STRUCT(OwnTables, (), (tables, invitations, tournaments))

/// Who the player is, where they sit and where they are invited.
struct Welcome : Person, OwnTables {
  static constexpr std::string_view type = "welcome";
  std::string token;  ///< For the next `hello`. Keep it secret.
  bool bot = false;
  std::optional<std::string> public_url;  ///< The address to put in invitations.
  std::optional<StandingNotice> notice;
  std::optional<UnixMs> login_until;  ///< Unless the player is a guest: when `token` expires.
};
BOOST_DESCRIBE_STRUCT(Welcome, (Person, OwnTables), (token, bot, public_url, notice, login_until))

struct PastTournament {
  TableId table;
  std::string name;
  UnixMs ended = 0;
};
BOOST_DESCRIBE_STRUCT(PastTournament, (), (table, name, ended))

/// Where the player sits, and where a seat is kept for them.
struct Mine : OwnTables {
  static constexpr std::string_view type = "mine";
  IfAny<std::vector<PastTournament>> held;  ///< The last 5 that they have organised, latest first.
};
BOOST_DESCRIBE_STRUCT(Mine, (OwnTables), (held))

/// After `mine`: the player has taken a seat or had one reserved, on any device.
struct NewTable {
  static constexpr std::string_view type = "new_table";
  TableId table;
};
BOOST_DESCRIBE_STRUCT(NewTable, (), (table))

/// A code such as `K7Q-M2X-WD4-9AB`, good for one `hello`.
struct LinkCode {
  static constexpr std::string_view type = "link_code";
  std::string code;
  Count good_for_ms = 0;
};
BOOST_DESCRIBE_STRUCT(LinkCode, (), (code, good_for_ms))

/// Good for any number of `hello`s, until it is replaced. The server keeps only its hash.
struct RecoveryKey {
  static constexpr std::string_view type = "recovery_key";
  std::string key;
};
BOOST_DESCRIBE_STRUCT(RecoveryKey, (), (key))

/// Only this connection's token is left.
struct OthersSignedOut {
  static constexpr std::string_view type = "others_signed_out";
};
BOOST_DESCRIBE_STRUCT(OthersSignedOut, (), ())

/// The player has a new name, their own choice or the operator's. Each of their connections is
/// told.
struct Renamed {
  static constexpr std::string_view type = "renamed";
  std::string name;
};
BOOST_DESCRIBE_STRUCT(Renamed, (), (name))

/// A line said at a table, sent to all who hear it, even long after its end. It is not logged.
struct Chat {
  static constexpr std::string_view type = "chat";
  TableId table;
  Count number = 0;   ///< Rises from 1 at each table, and so tells a line from a repeat.
  OrNull<Seat> seat;  ///< Null for a spectator.
  PlayerId player;
  std::string name;  ///< As they sat down.
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Chat, (), (table, number, seat, player, name, text))

/// A table as it is now, with the `join` or `start` that this answers. Others get that as an
/// update.
struct Joined : TableSettings, Position {
  static constexpr std::string_view type = "joined";
  OrNull<Seat> seat;         ///< The receiver's.
  BySeat<Seat> away;         ///< As in `presence`.
  std::optional<Seat> host;  ///< As in `presence`.
  PlayerId creator;
  bool analysis = false;          ///< Whether the game is of a kind that can be analysed.
  UnixMs at = 0;                  ///< The server's time.
  std::optional<UnixMs> come_by;  ///< When the players of a tournament's game must have come.
  IfAny<std::vector<Leaver>> leavers;
  BySeat<std::string> seals;  ///< The latest of each seat's player, as it was sent, or empty.
  /// What each seat has sent so far for the next roll.
  std::optional<BySeat<std::string>> entropy;
  /// Changes only when the table is `rekeyed`. If it differs after a reconnection, drop what you
  /// knew and start from this message.
  std::optional<std::string> dice_series;
  std::optional<Count> rolls;        ///< How many proofs there have been.
  std::optional<std::string> chain;  ///< The latest link revealed, or at first the chain's head.
  std::optional<HiddenRoll> shaken;  ///< While the cups are down.
  std::optional<Faces> cup;          ///< The dice under that of `seat`, likewise.
  std::optional<TableId> rematch;    ///< The evening's latest table, if that is another.
  /// Once a rated game is decided. A deleted player has no entry.
  std::optional<BySeat<RatingChange>> ratings;
  std::optional<UnixMs> closes_at;  ///< When the table is closed, if nothing happens.
  /// How long after its `at` each later update puts that off.
  std::optional<Count> closes_after_ms;
  std::optional<std::vector<Chat>> chat;  ///< The last 20 lines, if `since` or `recent` was given.
  /// Of a scripted game, as it was when the table began. `games` may have a later one, or none.
  std::optional<Written<GameDescription>> description;
  GameFields guide;
};
BOOST_DESCRIBE_STRUCT(Joined, (TableSettings, Position),
                      (seat, away, host, creator, analysis, at, come_by, leavers, seals, entropy,
                       dice_series, rolls, chain, shaken, cup, rematch, ratings, closes_at,
                       closes_after_ms, chat, description, guide))

/// One change to a table. Each action makes exactly one, whether by a player, a bot or the clock,
/// and every connection that hears the table gets the same bytes.
struct Update : Position {
  static constexpr std::string_view type = "update";
  TableId table;
  OrNull<Cause> cause;            ///< Null if no action caused it.
  std::vector<JsonValue> events;  ///< What happened, in order; possibly nothing.
  Status status{};
  std::optional<UnixMs> at;    ///< The server's time. Only updates stored in format 1 lack it.
  std::optional<Proof> proof;  ///< If fair dice were rolled, or lifted.
  std::optional<std::string> chain;  ///< The head of a new one, if it begins here.

  bool has_roll() const;
};
BOOST_DESCRIBE_STRUCT(Update, (Position), (table, cause, events, status, at, proof, chain))

/// The dice under the receiver's cup. It follows the update that shook them, on each connection
/// where the player came to play and not to `watch`. It is not logged.
struct Cup {
  static constexpr std::string_view type = "cup";
  TableId table;
  Seq seq = 0;  ///< Of that update.
  Faces dice;
};
BOOST_DESCRIBE_STRUCT(Cup, (), (table, seq, dice))

/// The first line of a table's log: the table as it was created.
struct LogHeader : TableSettings {
  static constexpr std::string_view type = "table";
  Between<1, INT32_MAX> format = 1;
  Between<1, INT32_MAX> rules_version = 1;
  std::optional<UnixMs> at;
  std::optional<Practice> practice_dice;  ///< A game with cups withholds it until it is over.
  std::optional<std::string> commit;
  std::optional<std::string> chain;
  std::optional<std::string> script;  ///< The SHA-256 of the game's script, if it has one.
  // The stored header lacks these.
  std::optional<std::string> source;  ///< That script.
  std::optional<Count> updates;       ///< How many lines follow.
};
BOOST_DESCRIBE_STRUCT(LogHeader, (TableSettings),
                      (format, rules_version, at, practice_dice, commit, chain, script, source,
                       updates))

/// A player has come or gone, or the table has another host. It has no `seq`, and is not logged.
struct Presence {
  static constexpr std::string_view type = "presence";
  TableId table;
  BySeat<Seat> away;  ///< The seats whose players have no connection hearing the table.
  IfAny<BySeat<Absence>> absent;
  /// Whose player may `pause`, `unseat` and pick the next game: the creator, the evening's
  /// `deputy`, or else the first. A rated game, a competition and a tournament's game have none.
  std::optional<Seat> host;
};
BOOST_DESCRIBE_STRUCT(Presence, (), (table, away, absent, host))

/// The host's request has been carried out. Any update that it made has come before.
struct Done {
  static constexpr std::string_view type = "done";
  TableId table;
};
BOOST_DESCRIBE_STRUCT(Done, (), (table))

/// The connection no longer hears the table.
struct Left {
  static constexpr std::string_view type = "left";
  TableId table;
};
BOOST_DESCRIBE_STRUCT(Left, (), (table))

/// The report is stored. Nobody else is told.
struct Reported {
  static constexpr std::string_view type = "reported";
  TableId table;
  PlayerId player;
};
BOOST_DESCRIBE_STRUCT(Reported, (), (table, player))

/// Another table follows this finished one. Sent to the others who hear it.
struct Rematch {
  static constexpr std::string_view type = "rematch";
  TableId table;
  Seat seat;     ///< Who asked first.
  TableId next;  ///< The new table.
};
BOOST_DESCRIBE_STRUCT(Rematch, (), (table, seat, next))

/// Follows the update that decides a game of an evening, from the second on. It is not logged.
struct RunningScore {
  static constexpr std::string_view type = "running_score";
  TableId table;
  Evening evening;
};
BOOST_DESCRIBE_STRUCT(RunningScore, (), (table, evening))

/// A seat is reserved for the receiver, who takes it with `join`. The last four fields are for a
/// tournament's game.
struct Invited {
  static constexpr std::string_view type = "invited";
  TableId table;
  std::string game;
  std::string by;  ///< The creator's name, or the tournament's.
  std::optional<TableId> tournament;
  std::optional<std::string> against;  ///< The opponent's name.
  std::optional<UnixMs> at;
  std::optional<UnixMs> come_by;
};
BOOST_DESCRIBE_STRUCT(Invited, (), (table, game, by, tournament, against, at, come_by))

struct Listing : TableSummary {
  BySeat<Seat> away;  ///< As in `presence`.
};
BOOST_DESCRIBE_STRUCT(Listing, (TableSummary), (away))

/// A page of up to 100 tables.
struct Tables {
  static constexpr std::string_view type = "tables";
  std::vector<Written<Listing>> tables;
  std::optional<TableId> next;  ///< Pass it as `after` to get more.
};
BOOST_DESCRIBE_STRUCT(Tables, (), (tables, next))

/// What the game counts for each seat.
struct Stats {
  static constexpr std::string_view type = "stats";
  TableId table;
  Written<BySeat<JsonValue>> seats;  ///< Null for a free seat of a `drop_in` game.
};
BOOST_DESCRIBE_STRUCT(Stats, (), (table, seats))

/// What the choice at `seq` would do, from the rules alone.
struct Preview {
  static constexpr std::string_view type = "preview";
  TableId table;
  Seq seq = 0;
  GameFields shown;
};
BOOST_DESCRIBE_STRUCT(Preview, (), (table, seq, shown))

/// For each seat, from 0 to 1.
using Chances = std::array<double, 2>;

struct ReviewedAction {
  Seq seq = 0;
  Count turn = 0;
  Seat seat;
  Mover by{};
  std::string action;
  Chances chances{};               ///< After it.
  std::optional<double> cost;      ///< What a decision took off its seat's chance.
  std::optional<JsonValue> state;  ///< From before a decision.
};
BOOST_DESCRIBE_STRUCT(ReviewedAction, (), (seq, turn, seat, by, action, chances, cost, state))

/// What befell a seat, and what it gave away, while one kind of mover had it. The clock has no luck
/// of its own.
struct Share {
  Seat seat;
  Mover by{};
  double luck = 0;
  double given_away = 0;
};
BOOST_DESCRIBE_STRUCT(Share, (), (seat, by, luck, given_away))

/// Each seat's chance of winning under perfect play. A finished game has the optional fields too.
struct Analysis {
  static constexpr std::string_view type = "analysis";
  TableId table;
  Seq seq = 0;  ///< The position analysed.
  Chances chances{};
  bool exact = false;              ///< False if the solver stopped early.
  std::optional<Chances> opening;  ///< Before the first roll.
  std::optional<std::vector<ReviewedAction>> actions;
  std::optional<std::vector<Share>> shares;
  std::optional<Chances> luck;        ///< What the dice added to each chance, over the whole game.
  std::optional<Chances> given_away;  ///< The sum of each seat's costs.
};
BOOST_DESCRIBE_STRUCT(Analysis, (),
                      (table, seq, chances, exact, opening, actions, shares, luck, given_away))

/// The player is waiting for a game.
struct Queued {
  static constexpr std::string_view type = "queued";
  std::string game;
  int rating = 0;  ///< The player's.
};
BOOST_DESCRIBE_STRUCT(Queued, (), (game, rating))

/// The player is not waiting for a game.
struct Unqueued {
  static constexpr std::string_view type = "unqueued";
  /// `replaced`, when it is sent unasked because the player has queued on another connection.
  std::optional<std::string> reason;
};
BOOST_DESCRIBE_STRUCT(Unqueued, (), (reason))

/// Follows the update that decides a rated game. It goes to all who were hearing the table, even
/// one who lost by leaving, and so got `left` in place of that update.
struct Ratings {
  static constexpr std::string_view type = "ratings";
  TableId table;
  BySeat<RatingChange> ratings;
};
BOOST_DESCRIBE_STRUCT(Ratings, (), (table, ratings))

/// A player's Glicko-2 rating in one game.
struct Standing : Person {
  bool bot = false;
  int rating = 0;
  int deviation = 0;
  Count games = 0;
  Count rank = 0;
  int floor = 0;  ///< What ranks go by.
  bool provisional = false;
};
BOOST_DESCRIBE_STRUCT(Standing, (Person), (bot, rating, deviation, games, rank, floor, provisional))

/// The best 100 players of a game.
struct Leaderboard {
  static constexpr std::string_view type = "leaderboard";
  std::string game;
  std::vector<Standing> players;
  std::optional<Standing> you;  ///< The asker, whatever their rank.
};
BOOST_DESCRIBE_STRUCT(Leaderboard, (), (game, players, you))

struct PastGame {
  TableId table;
  std::string game;
  UnixMs ended = 0;
  GameResult result{};
  Written<std::vector<std::string>> against;  ///< The others' names.
  std::optional<int> rating;                  ///< After a rated game.
  std::optional<int> rating_before;
};
BOOST_DESCRIBE_STRUCT(PastGame, (), (table, game, ended, result, against, rating, rating_before))

/// A page of up to 50 finished games, latest first.
struct History {
  static constexpr std::string_view type = "history";
  std::vector<PastGame> games;
  std::optional<Count> next;  ///< Pass it as `before` to get more.
};
BOOST_DESCRIBE_STRUCT(History, (), (games, next))

/// A tournament's terms, standings and games.
struct Tournament : TournamentTerms, TournamentProgress {
  static constexpr std::string_view type = "tournament";
  TableId table;
  Seq seq = 0;
  UnixMs at = 0;
  Status status{};
  std::optional<Ending> reason;  ///< Once it is over.
  Count capacity = 0;            ///< The most entrants that it takes.
  /// Finished games that both lost. The points add up to `games_finished` less these.
  Count games_void = 0;
  Written<std::vector<TournamentRow>> standings;  ///< Best first.
  std::vector<TieBreak> tie_breaks;               ///< In the order of a row's.
  std::vector<TournamentGame> playing;            ///< Those that have a table and no result.
  std::vector<TournamentGame> games;              ///< All that are known of one entrant, in order.
};
BOOST_DESCRIBE_STRUCT(Tournament, (TournamentTerms, TournamentProgress),
                      (table, seq, at, status, reason, capacity, games_void, standings, tie_breaks,
                       playing, games))

/// Those that can answer a request, and then have its `id` as `re`.
using Answer = std::variant<Error, Welcome, Games, Mine, LinkCode, RecoveryKey, OthersSignedOut,
                            Renamed, Chat, Joined, Left, Done, Reported, Tables, Stats, Preview,
                            Analysis, Queued, Unqueued, Leaderboard, History, Tournament>;
using News = std::variant<Update, Cup, Presence, Notice, NoticeWithdrawn, NewTable, Rematch,
                          Invited, Ratings, RunningScore>;

}  // namespace message
}  // namespace dicehall
