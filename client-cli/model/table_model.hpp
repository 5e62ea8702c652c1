#pragma once

#include "client-cli/model/model.hpp"
#include "client-cli/table/table_client.hpp"

namespace dicehall::client {

/// What a table shows besides its game, and which commands it takes.
class TableModel : public Model {
 public:
  /// What each mode shows in its own way.
  enum class Page : std::uint8_t { board, statistics, invitation, help };

  struct StatusLine {
    enum class Kind : std::uint8_t {
      fact,      ///< Is said once, on arriving.
      footnote,  ///< The same, but stays up where there is room.
      note,      ///< Is shown for as long as it holds.
      warning,   ///< The same, in red.
      alarm,     ///< The same, and before all else.
    };

    Kind kind;
    std::string text;
  };

  /// How the game ended, in whole lines. A part is there once it has come, and may be empty.
  struct Summary {
    std::optional<std::string> result;
    std::optional<std::string> ratings;
    std::optional<std::string> evening;
    std::optional<std::string> review;
    std::optional<std::string> verdict;
    std::optional<std::string> statistics;
  };

  using Fetched = std::function<void(const std::string& lines)>;

  TableModel(Session& session, User& user, const message::Joined& joined,
             const TableRequest& asked);

  TableClient& client() { return client_; }
  const TableView& view() const { return client_.view(); }

  UserCommands commands(const std::function<void(Page)>& turn_to);
  std::vector<StatusLine> status() const;
  /// Adds a warning to that, which may be empty, at a tournament's game of the viewer's.
  void warn_of(std::function<std::string()> missed) { missed_ = std::move(missed); }
  std::string rules() const;
  /// Whether anyone who has the id could take a seat.
  bool has_room() const;
  /// The way to where the evening has gone on, if it has. It is given once.
  std::optional<TableRequest> take_way_on();
  std::string invitation(bool can_draw) const;
  /// How to come back; empty unless a seat is kept.
  std::string parting_text() const;

  /// Whether the viewer has a choice that the game can preview.
  bool has_preview() const;
  /// Gives nothing if the choice has passed, or the server cannot.
  void fetch_preview(Fetched fetched);
  void fetch_statistics(const Fetched& fetched);

  /// Whether the server has answered a `leave`.
  bool has_left() const { return has_left_; }
  /// Begins the `ending`, once the game is over or left.
  void conclude();
  const std::optional<Summary>& ending() const { return ending_; }

 private:
  void add_commands_to_look(UserCommands& all, const std::function<void(Page)>& turn_to);
  void add_commands_to_go(UserCommands& all);
  void fetch_analysis(const Fetched& fetched);
  void leave();

  Session& session_;
  TableClient client_;
  std::function<std::string()> missed_ = [] { return ""; };
  bool came_to_play_;
  bool stays_;
  bool has_left_ = false;
  std::optional<Summary> ending_;
};

}  // namespace dicehall::client
