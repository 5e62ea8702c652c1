#pragma once

#include <variant>

#include "common/crypto/crypto.hpp"
#include "server/store/types.hpp"

namespace dicehall {

namespace record {

struct NewPlayer {
  Player player;
  Bytes32 token_hash{};
  std::string address;
};

/// A link code or a recovery key. It replaces the player's last of that kind.
struct NewCode {
  PlayerId player;
  std::string_view kind;
  Bytes32 hash{};
  Time made;
  Bytes32 asked_with{};  ///< The hash of a token. If that has been revoked, there is no new code.
};

/// All of a player's tokens and codes.
struct CredentialsRevoked {
  PlayerId player;
  /// The hash of a token to keep. If that has been revoked itself, nothing is. Without it, the
  /// player's login goes too.
  std::optional<Bytes32> except;
};

struct Renamed {
  PlayerId player;
  std::string name;
  bool also_in_chat = false;
};

/// Before each table that has it. Both texts last as long as the program.
struct Script {
  std::string_view hash;
  std::string_view source;
};

/// Followed by the table's first snapshot, in the same commit.
struct NewTable {
  TableId table;
  std::string header;
  PlayerId creator;
  std::optional<std::string> key;
  bool is_lasting = false;  ///< Rated, a tournament, or a game of one.
};

/// It takes the place of the table's oldest line, if there are `ChatLine::max_stored`.
struct Said {
  TableId table;
  ChatLine line;
};

struct Update {
  TableId table;
  Seq seq = 0;
  Text text;
};

/// The table as of its latest update.
struct Snapshot {
  TableId table;
  Seq seq = 0;
  std::string text;
  std::optional<Time> ended;
};

/// In the same commit as the update that ends the game.
struct Result {
  struct Share {
    PlayerId player;
    std::string_view outcome;  ///< "won", "lost", "drawn" or "closed"
    std::string against;       ///< The others' names, as a JSON array.
    std::string name;          ///< As it is among theirs.
  };

  TableId table;
  std::string_view game;
  Time ended;
  bool rated = false;  ///< Then there are two seats.
  std::vector<Share> seats;
};

/// Every recovered table that needed new dice has them, unless it has been set aside.
struct Rekeyed {};

/// An unfinished table cannot be restored. It stays as it is, and is tried again at the next start.
struct SetAside {
  TableId table;
};

/// Ends a table that is set aside, as it is, so that it expires.
struct GivenUp {
  TableId table;
  Time ended;
};

/// What other servers on the same store need to know of an unfinished table.
struct Listing {
  TableId table;
  std::string_view game;
  bool in_lobby = false;
  std::string text;              ///< Its entry in a `tables` message. Empty once it is over.
  std::vector<PlayerId> seated;  ///< At a tournament, its organiser and entrants.
  std::vector<PlayerId> invited;
};

/// News that every other server on the same store must get.
struct Bulletin {
  std::int64_t kind = 0;
  PlayerId player;
  std::string text;
};

/// It replaces the last of its kind about the same `who`.
struct OrderGiven {
  Order order;
};

struct OrderLifted {
  std::string kind;
  std::string who;
};

}  // namespace record

/// Something that has happened, and that nobody may hear of until it is durable.
using Record =
    std::variant<record::NewPlayer, record::NewCode, record::CredentialsRevoked, record::Renamed,
                 record::Script, record::NewTable, record::Said, record::Update, record::Snapshot,
                 record::Result, record::Rekeyed, record::SetAside, record::GivenUp,
                 record::Listing, record::Bulletin, record::OrderGiven, record::OrderLifted>;

/// What folding gives back of so many bytes of updates. Each was counted at five quarters of its
/// length, and the one that is left is more than it packs to. The first few hardly pack.
inline std::size_t saved_by_folding(std::size_t bytes) {
  return bytes - std::min<std::size_t>(bytes, 1000);
}

/// How much it adds to a store, with an allowance for its rows and their indexes.
inline std::size_t size_in_store(const Record& record) {
  constexpr std::size_t row = 400;
  if (const auto* update = std::get_if<record::Update>(&record))
    return update->text->size() * 5 / 4;
  if (const auto* table = std::get_if<record::NewTable>(&record)) return row + table->header.size();
  if (const auto* saved = std::get_if<record::Snapshot>(&record)) return row + saved->text.size();
  if (const auto* said = std::get_if<record::Said>(&record)) return row + said->line.text.size();
  const auto* result = std::get_if<record::Result>(&record);
  return result != nullptr ? row * result->seats.size() : row;
}

}  // namespace dicehall
