#include "client-cli/table/chat.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/text/appearance.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

constexpr std::size_t sent_by_the_server = 20;
constexpr std::string_view mute_notice = "Chat is muted, at every table.";

/// A store that has gone back gives a number to a second line.
bool is_same_line(const message::Chat& one, const message::Chat& other) {
  return one.player == other.player && one.text == other.text;
}

}  // namespace

Chat::Chat(Session& session, TableId table, Audience& audience, Company company)
    : session_(session),
      table_(table),
      audience_(audience),
      company_(std::move(company)),
      channel_(session, table, audience.channel_handlers()) {
  channel_.on<message::Chat>([this](const message::Chat& line) { hear(line); });
  // Nothing is said again before `catch_up` shows what had arrived.
  channel_.on_online([this] {
    for (Saying& saying : unanswered_) channel_.forget(std::exchange(saying.request, 0));
  });
}

void Chat::catch_up(const message::Joined& joined) {
  is_held_ = true;
  if (session_.mutes_chat() && !std::exchange(has_told_of_mute_, true))
    audience_.tell({.text = std::string(mute_notice)});
  if (joined.chat) {
    const auto& lines = *joined.chat;
    known_.erase(known_.upper_bound(lines.empty() ? 0 : lines.back().number), known_.end());
    if (lines.size() >= sent_by_the_server && !known_.empty() && !session_.mutes_chat() &&
        lines.front().number - 1 > known_.rbegin()->first) {
      audience_.tell(
          {.text = "More was said meanwhile than the server keeps. The latest lines follow."});
    }
    for (const message::Chat& line : lines) {
      if (!take(line, false) || line.player != session_.player()) continue;
      const auto said = std::ranges::find_if(unanswered_, [&](const Saying& saying) {
        return saying.request == 0 && saying.text == line.text;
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

void Chat::hear(const message::Chat& line) {
  take(line, true);
  if (!is_held_) show();
}

bool Chat::take(const message::Chat& line, bool is_live) {
  constexpr std::size_t max_known = 100;
  const std::int64_t number = line.number;
  if (known_.contains(number) && is_same_line(known_.at(number), line)) return false;
  known_.insert_or_assign(number, line);
  if (known_.size() > max_known) known_.erase(known_.begin());
  unshown_.emplace_back(line, is_live);
  return true;
}

/// The brackets keep anyone's words from passing for an event.
void Chat::show() {
  for (const auto& [line, is_live] : std::exchange(unshown_, {})) {
    if (session_.mutes_chat() && line.player != session_.player()) continue;
    audience_.tell(
        {Remark::Kind::chat, fmt::format("<{}> {}", company_.label(line, is_live), line.text)});
  }
}

void Chat::say(const std::string& text) {
  send(unanswered_.insert(unanswered_.end(), {printable(text)}));
}

void Chat::send(std::list<Saying>::iterator saying) {
  saying->request = channel_.ask<message::Chat>(
      request::Chat{{table_}, saying->text},
      [this, saying](const message::Chat& line) {
        unanswered_.erase(saying);
        hear(line);
      },
      [this, saying](const message::Error& error) {
        unanswered_.erase(saying);
        audience_.tell(Remark::of_refusal(error));
      },
      Patience::gives_up);
}

std::vector<Bystander> Chat::speakers() const {
  std::vector<Bystander> all;
  std::size_t lines = 0;
  for (auto at = known_.rbegin(); at != known_.rend() && ++lines <= sent_by_the_server; ++at) {
    const message::Chat& line = at->second;
    if (std::ranges::count(all, line.player, &Bystander::player) == 0)
      all.push_back({line.player, line.name, line.text});
  }
  return all;
}

std::vector<Bystander> Chat::others() const {
  std::vector<Bystander> all = speakers();
  for (const Bystander& one : company_.present()) {
    const auto speaker = std::ranges::find(all, one.player, &Bystander::player);
    if (speaker == all.end()) {
      all.push_back(one);
    } else {
      speaker->name = one.name;  // The operator may have changed it since the line was said.
    }
  }
  std::erase_if(all, [this](const Bystander& one) { return one.player == session_.player(); });
  return all;
}

void Chat::report(const Complaint& complaint) {
  channel_.ask<JsonValue>(
      request::Report{{table_}, complaint.about.player, unless_empty(printable(complaint.reason))},
      [this, complaint](const JsonValue& /*answer*/) {
        audience_.tell({.text = complaint.receipt()});
      },
      {}, Patience::gives_up);
}

void Chat::toggle_mute() {
  has_told_of_mute_ = true;
  session_.mute_chat(!session_.mutes_chat());
  audience_.tell({.text = std::string(session_.mutes_chat() ? mute_notice : "Chat is on.")});
}

std::string without_brackets(std::string_view name) {
  std::string text;
  for (const char32_t character : code_points(name)) {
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
