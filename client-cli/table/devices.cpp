#include "client-cli/table/devices.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "protocol/code.hpp"

namespace dicehall::client {
namespace {

/// Their limits are by the hour, which is too long to wait for.
constexpr auto at_once = Session::Patience::gives_up;

std::string how_to_sign_in(const Session& session, const std::string& argument) {
  const ServerAddress& server = session.public_address();
  return fmt::format("Type it into the page in a browser, or run:\n  dicehall {}sign-in{}\n",
                     server == ServerAddress{} ? "" : "--server " + server.brief() + " ", argument);
}

std::string link_text(const JsonValue& answer, const Session& session) {
  const std::string code = printable(answer["code"].text());
  return fmt::format("Link code: {}\nIt makes one other device {}, within {} minutes.\n", code,
                     session.name(), answer["good_for_ms"].integer() / 60'000) +
         how_to_sign_in(session, " " + code);
}

}  // namespace

Report link_device() {
  return {.type = "link", .to_text = link_text, .patience = at_once};
}

std::string new_recovery_key() {
  return make_code(random_bytes(), 5, 5);
}

std::string recovery_key_text(const std::string& key, const Session& session) {
  return fmt::format(
             "Recovery key: {}\nSave it now, and keep it secret: whoever has it can play as {}.\n"
             "It is not shown again.\n",
             key, session.name()) +
         how_to_sign_in(session, "");
}

Report take_recovery_key(const std::string& key) {
  const auto told = [](const JsonValue& /*answer*/, const Session& /*session*/) {
    return "The new key is good now, in place of any earlier one.\n";
  };
  return {"recovery_key", told, [key](JsonWriter& json) { json.field("key", key); }, at_once};
}

Report rename_to(const std::string& name) {
  return {"rename",
          [](const JsonValue& /*answer*/, const Session& session) { return adopt_name(session); },
          [name](JsonWriter& json) { json.field("name", name); }, at_once};
}

Report sign_out_others() {
  const auto told = [](const JsonValue& /*answer*/, const Session& /*session*/) {
    return "Your other devices are signed out. Any link code or recovery key is void.\n";
  };
  return {.type = "sign_out_others", .to_text = told, .patience = at_once};
}

std::string adopt_name(const Session& session) {
  const std::string& name = session.name();
  const std::string& kept_as = session.account().name;
  if (name == kept_as) return fmt::format("You are {}.\n", name);
  return fmt::format("You are {}. On this device, --name {} finds you{}.\n", name, kept_as,
                     session.identity().also_keep_as(name)
                         ? ", and so does --name " + name
                         : "; --name " + name + " is another player");
}

}  // namespace dicehall::client
