#include <iostream>

#include "client-cli/describe.hpp"
#include "client-cli/plain/plain_client.hpp"
#include "protocol/text.hpp"

namespace dicehall::client {

int run_list(const Account& account, const std::string& game) {
  Loop loop;
  Session session(loop, account,
                  {.online = [] {},
                   .message = [](const JsonValue& /*message*/) {},
                   .notice = [](const std::string& text) { std::cerr << text << '\n'; }});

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
      loop.stop(EXIT_SUCCESS);
    });
  };
  list_after(std::nullopt);
  return loop.run();
}

}  // namespace dicehall::client
