#pragma once

#include <list>
#include <map>

#include "client-cli/table/audience.hpp"
#include "client-cli/table/complaint.hpp"

namespace dicehall::client {

/// The chat of a table or a tournament. Across lost connections it shows each line once, and says
/// each of the user's once.
class Chat {
 public:
  struct Company {
    /// Those who have a seat or a part here, but for the house.
    std::function<std::vector<Bystander>()> present;
    /// What to call the speaker of a line, with `speaker_label`.
    std::function<std::string(const message::Chat& line, bool is_live)> label;
  };

  Chat(Session& session, TableId table, Audience& audience, Company company);
  /// Takes each `joined`. Lines then wait for `release`, until the owner knows who is who.
  void catch_up(const message::Joined& joined);
  void release();

  void say(const std::string& text);
  /// Of the lines that a report would take along, latest first.
  std::vector<Bystander> speakers() const;
  /// Those whom the viewer can report: the speakers, and then the rest of those present.
  std::vector<Bystander> others() const;
  void report(const Complaint& complaint);
  bool is_settled() const { return unanswered_.empty() && channel_.is_settled(); }
  bool is_muted() const { return session_.mutes_chat(); }
  /// Hides what others say, or shows it again, here and at every later table.
  void toggle_mute();

 private:
  struct Saying {
    std::string text;
    std::int64_t request = 0;  ///< Zero while it waits for `catch_up`.
  };

  void hear(const message::Chat& line);
  void send(std::list<Saying>::iterator saying);
  /// False if the line is known already.
  bool take(const message::Chat& line, bool is_live);
  void show();

  Session& session_;
  TableId table_;
  Audience& audience_;
  Company company_;
  Channel channel_;
  std::map<Count, message::Chat> known_;                 ///< The latest lines, by number.
  std::vector<std::pair<message::Chat, bool>> unshown_;  ///< With whether each is live.
  std::list<Saying> unanswered_;
  bool is_held_ = false;
  bool has_told_of_mute_ = false;
};

/// A name that cannot close the brackets that it is shown in. It gets the player's tag if it could
/// pass for that of one of `others`, or for a name with a tag or a seat's number.
std::string speaker_label(const Bystander& speaker, const std::vector<Bystander>& others);
/// Only the first of those.
std::string without_brackets(std::string_view name);

}  // namespace dicehall::client
