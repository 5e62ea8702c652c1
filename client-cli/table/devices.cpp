#include "client-cli/table/devices.hpp"

#include <fmt/format.h>

#include "protocol/code.hpp"

namespace dicehall::client {
namespace {

/// Their limits are by the hour, which is too long to wait for.
constexpr auto at_once = Patience::gives_up;

std::string how_to_sign_in(const Session& session, const std::string& argument) {
  const ServerAddress& server = session.public_address();
  return fmt::format("Type it into the page in a browser, or run:\n  dicehall {}sign-in{}\n",
                     server == ServerAddress{} ? "" : "--server " + server.brief() + " ", argument);
}

std::string link_text(const message::LinkCode& link, const Session& session) {
  return fmt::format("Link code: {}\nIt makes one other device {}, within {} minutes.\n", link.code,
                     session.name(), link.good_for_ms / 60'000) +
         how_to_sign_in(session, " " + link.code);
}

}  // namespace

Report link_device() {
  return report_of<message::LinkCode>(request::Link{}, link_text, at_once);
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

Report rename_to(const std::string& name) {
  const auto told = [](const auto& /*answer*/, const Session& session) {
    return adopt_name(session);
  };
  return report_of<message::Renamed>(request::Rename{name}, told, at_once);
}

Report sign_out_others() {
  const auto told = [](const auto& /*answer*/, const Session& /*session*/) {
    return "Your other devices are signed out. Any link code or recovery key is void.\n";
  };
  return report_of<message::OthersSignedOut>(request::SignOutOthers{}, told, at_once);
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
