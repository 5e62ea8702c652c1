#include "client-cli/model/user_command.hpp"

#include <algorithm>

#include "common/files/text_file.hpp"

namespace dicehall::client {

void UserCommand::obey(const std::string& argument, Audience& user) const {
  try {
    std::holds_alternative<Run>(run) ? std::get<Run>(run)() : std::get<RunWith>(run)(argument);
  } catch (const BadInput& bad) {
    user.tell({Remark::Kind::refusal, bad.what()});
  }
}

const UserCommand* command_called(const UserCommands& commands, std::string_view word) {
  const auto found = std::ranges::find(commands, word, &UserCommand::word);
  return word.empty() || found == commands.end() ? nullptr : &*found;
}

void add_chat_commands(UserCommands& commands, Chat& chat) {
  commands.push_back({"say TEXT", "chat; `mute` hides what others say, and shows it again", 'c',
                      "chat", [&chat](const std::string& text) { chat.say(text); }, "Say: "});
  commands.push_back(
      {"mute", "", 'm', chat.is_muted() ? "unmute" : "mute", [&chat] { chat.toggle_mute(); }});
  commands.push_back(
      {"report NAME", "tell the operator, with any reason after the name; alone, it lists whom",
       '!', "report",
       [&chat](const std::string& typed) { chat.report(Complaint::read(typed, chat.others())); },
       "", [&chat] { return chat.others(); }});
}

}  // namespace dicehall::client
