#include "client-cli/plain/listings.hpp"

#include <iostream>

#include "client-cli/table/describe.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

namespace {

Session::Handlers notices_only() {
  return {.online = [] {},
          .message = [](const JsonValue& /*message*/) {},
          .notice = [](const std::string& text) { std::cerr << text << '\n'; }};
}

}  // namespace

int run_report(const Account& account, std::string_view type,
               std::string (*to_text)(const JsonValue&)) {
  Loop loop;
  Session session(loop, account, notices_only());
  session.request(type, no_fields, [&](const JsonValue& answer) {
    throw_if_error(answer);
    std::cout << to_text(answer);
    loop.stop(EXIT_SUCCESS);
  });
  return loop.run();
}

int run_list(const Account& account, const std::string& game) {
  Loop loop;
  Session session(loop, account, notices_only());
  std::function<void(const std::optional<std::string>&)> list_after = [&](const auto& after) {
    const auto fields = [&](JsonWriter& json) {
      if (!game.empty()) json.field("game", printable(game));
      json.optional_field("after", after);
    };
    session.request("list", fields, [&, first_page = !after](const JsonValue& answer) {
      throw_if_error(answer);
      const auto tables = answer["tables"].items();
      if (first_page && tables.empty())
        std::cout << "No tables. Open one with: dicehall play slop\n";
      for (const JsonValue& table : tables) std::cout << listing_text(table) << '\n';
      if (const auto next = answer.find("next")) {
        list_after(next->text());
        return;
      }
      for (const std::string& table : session.tables()) {
        std::cout << "You have a seat at " << printable(table) << ".\n";
      }
      for (const std::string& table : session.invitations()) {
        std::cout << "You are invited to " << printable(table) << ".\n";
      }
      loop.stop(EXIT_SUCCESS);
    });
  };
  list_after(std::nullopt);
  return loop.run();
}

}  // namespace dicehall::client
