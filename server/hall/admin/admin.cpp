#include "server/hall/admin/admin.hpp"

#include <algorithm>
#include <array>

namespace dicehall {
namespace {

struct AdminCommand {
  std::string_view type;
  Reply (*serve)(Request&, const JsonValue&);
};

constexpr std::array admin_commands{
    AdminCommand{"tables", admin::list_all_tables},
    AdminCommand{"table", admin::tell_of_table},
    AdminCommand{"close", admin::close_table},
    AdminCommand{"players", admin::list_players},
    AdminCommand{"player", admin::tell_of_player},
    AdminCommand{"rename", admin::rename_player},
    AdminCommand{"delete", admin::delete_player},
    AdminCommand{"reports", admin::list_reports},
    AdminCommand{"dismiss", admin::dismiss_report},
    AdminCommand{"bans", admin::list_bans},
    AdminCommand{"orders", admin::list_orders},
    AdminCommand{"ban", admin::ban},
    AdminCommand{"unban", admin::unban},
    AdminCommand{"mute", admin::mute},
    AdminCommand{"unmute", admin::unmute},
    AdminCommand{"close_signups", admin::close_signups},
    AdminCommand{"open_signups", admin::open_signups},
    AdminCommand{"notice", admin::post_notice},
    AdminCommand{"withdraw_notice", admin::withdraw_notice},
};

}  // namespace

void admin::answer_done(const Request& request) {
  JsonWriter json = request.begin_answer("done");
  request.answer(json);
}

Reply administer(Request& request, const JsonValue& message) {
  const JsonValue type = message["type"];
  const auto* command = std::ranges::find(admin_commands, type.text(), &AdminCommand::type);
  if (command == admin_commands.end()) type.refuse("is no request of an operator");
  return command->serve(request, message);
}

}  // namespace dicehall
