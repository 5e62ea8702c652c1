#include "client-cli/table/chat.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/text/appearance.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

constexpr std::string_view mute_notice = "Chat is muted, at every table.";

/// A store that has gone back gives a number to a second line.
bool is_same_line(const JsonValue& one, const JsonValue& other) {
  return one["player"] == other["player"] && one["text"] == other["text"];
}

}  // namespace

Chat::Chat(Session& session, std::string table, Handlers handlers)
    : session_(session), table_(std::move(table)), handlers_(std::move(handlers)) {}

Chat::~Chat() {
  for (const Saying& saying : unanswered_) session_.forget(saying.request);
}

void Chat::online() {
  for (Saying& saying : unanswered_) session_.forget(std::exchange(saying.request, 0));
}

void Chat::catch_up(const JsonValue& joined) {
  constexpr std::size_t sent_by_the_server = 20;
  is_held_ = true;
  if (session_.mutes_chat() && !std::exchange(has_told_of_mute_, true))
    handlers_.remark({.text = std::string(mute_notice)});
  if (const auto recalled = joined.find("chat")) {
    const auto lines = recalled->items();
    known_.erase(known_.upper_bound(lines.empty() ? 0 : lines.back()["number"].integer()),
                 known_.end());
    if (lines.size() >= sent_by_the_server && !known_.empty() && !session_.mutes_chat() &&
        lines.front()["number"].integer(1) - 1 > known_.rbegin()->first) {
      handlers_.remark(
          {.text = "More was said meanwhile than the server keeps. The latest lines follow."});
    }
    for (const JsonValue& line : lines) {
      if (!take(line, false) || line["player"].text() != session_.player()) continue;
      const auto said = std::ranges::find_if(unanswered_, [&](const Saying& saying) {
        return saying.request == 0 && saying.text == line["text"].text();
      });
      if (said != unanswered_.end()) unanswered_.erase(said);
    }
  }
  for (auto saying = unanswered_.begin(); saying != unanswered_.end(); ++saying) {
    if (saying->request == 0) send(saying);
  }
}

void Chat::release() {
  is_held_ = false;
  show();
}

void Chat::hear(const JsonValue& line) {
  take(line, true);
  if (!is_held_) show();
}

bool Chat::take(const JsonValue& line, bool is_live) {
  constexpr std::size_t max_known = 100;
  const std::int64_t number = line["number"].integer();
  if (known_.contains(number) && is_same_line(known_.at(number), line)) return false;
  known_.insert_or_assign(number, line);
  if (known_.size() > max_known) known_.erase(known_.begin());
  speakers_.hear(line);
  unshown_.emplace_back(line, is_live);
  return true;
}

/// The brackets keep anyone's words from passing for an event.
void Chat::show() {
  for (const auto& [line, is_live] : std::exchange(unshown_, {})) {
    if (session_.mutes_chat() && line["player"].text() != session_.player()) continue;
    handlers_.remark({Remark::Kind::chat, fmt::format("<{}> {}", handlers_.label(line, is_live),
                                                      printable(line["text"].text()))});
  }
}

void Chat::say(const std::string& text) {
  send(unanswered_.insert(unanswered_.end(), {printable(text)}));
}

void Chat::send(std::list<Saying>::iterator saying) {
  saying->request = session_.request(
      "chat", [&](JsonWriter& json) { json.field("table", table_).field("text", saying->text); },
      [this, saying](const JsonValue& answer) {
        unanswered_.erase(saying);
        is_error(answer)
            ? handlers_.remark({Remark::Kind::refusal, "Refused: " + error_text(answer) + "."})
            : hear(answer);
        handlers_.changed();
      },
      Session::Patience::gives_up);
}

void Chat::toggle_mute() {
  has_told_of_mute_ = true;
  session_.mute_chat(!session_.mutes_chat());
  handlers_.remark({.text = std::string(session_.mutes_chat() ? mute_notice : "Chat is on.")});
}

std::string without_brackets(std::string_view name) {
  std::string text;
  for (const char32_t character : code_points(printable(name))) {
    const std::string bytes = to_utf8(character);
    text += look_of(bytes).find_first_of("<>") == std::string::npos ? bytes : "_";
  }
  return text;
}

std::string speaker_label(const Bystander& speaker, const std::vector<Bystander>& others) {
  const std::string name = without_brackets(speaker.name);
  const std::string look = look_of(name);
  const bool is_mistakable =
      look.find('#') != std::string::npos ||
      std::ranges::any_of(others, [&](const Bystander& other) {
        return other.player != speaker.player && look_of(without_brackets(other.name)) == look;
      });
  return is_mistakable ? name + " " + speaker.tag() : name;
}

}  // namespace dicehall::client
