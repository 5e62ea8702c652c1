#pragma once

#include <list>
#include <map>

#include "client-cli/session/session.hpp"
#include "client-cli/table/complaint.hpp"
#include "client-cli/table/remark.hpp"

namespace dicehall::client {

/// The chat of a table or a tournament. Across lost connections it shows each line once, and says
/// each of the user's once.
class Chat {
 public:
  struct Handlers {
    std::function<void(const Remark&)> remark;
    std::function<void()> changed;
    /// What to call the speaker of a line, with `speaker_label`.
    std::function<std::string(const JsonValue& line, bool is_live)> label;
  };

  Chat(Session& session, std::string table, Handlers handlers);
  ~Chat();
  Chat(const Chat&) = delete;
  Chat& operator=(const Chat&) = delete;

  /// The connection is a new one. Nothing is said again before `catch_up` shows what had arrived.
  void online();
  /// Takes each `joined`. Lines then wait for `release`, until the owner knows who is who.
  void catch_up(const JsonValue& joined);
  void release();
  void hear(const JsonValue& line);

  void say(const std::string& text);
  bool is_settled() const { return unanswered_.empty(); }
  /// Hides what others say, or shows it again, here and at every later table.
  void toggle_mute();
  const Speakers& speakers() const { return speakers_; }

 private:
  struct Saying {
    std::string text;
    std::int64_t request = 0;  ///< Zero while it waits for `catch_up`.
  };

  void send(std::list<Saying>::iterator saying);
  /// False if the line is known already.
  bool take(const JsonValue& line, bool is_live);
  void show();

  Session& session_;
  std::string table_;
  Handlers handlers_;
  std::map<std::int64_t, JsonValue> known_;          ///< The latest lines, by number.
  std::vector<std::pair<JsonValue, bool>> unshown_;  ///< With whether each is live.
  std::list<Saying> unanswered_;
  Speakers speakers_;
  bool is_held_ = false;
  bool has_told_of_mute_ = false;
};

/// A name that cannot close the brackets that it is shown in. It gets the player's tag if it could
/// pass for that of one of `others`, or for a name with a tag or a seat's number.
std::string speaker_label(const Bystander& speaker, const std::vector<Bystander>& others);
/// Only the first of those.
std::string without_brackets(std::string_view name);

}  // namespace dicehall::client
