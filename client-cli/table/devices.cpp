#include "client-cli/table/devices.hpp"

#include <fmt/format.h>

#include "client-cli/table/table_request.hpp"
#include "protocol/code.hpp"

namespace dicehall::client {
namespace {

std::string how_to_sign_in(const Session& session, const std::string& argument) {
  return fmt::format("Type it into the page in a browser, or run:\n  {} sign-in{}\n",
                     command_for(session.public_address()), argument);
}

}  // namespace

std::string link_text(const message::LinkCode& link, const Session& session) {
  return fmt::format("Link code: {}\nIt makes one other device {}, within {} minutes.\n", link.code,
                     session.name(), link.good_for_ms / 60'000) +
         how_to_sign_in(session, " " + link.code);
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
