#include "client-cli/records/asking.hpp"

#include <iostream>
#include <utility>

#include "client-cli/table/reports.hpp"

namespace dicehall::client {

Asking::Asking(const Account& account)
    : session_(loop_, account,
               {.online = [] {},
                .message = [](const JsonValue& /*message*/) {},
                .notice = [](const std::string& text) { std::cerr << text << '\n'; }}) {
  session_.once_online([this] { loop_.stop(EXIT_SUCCESS); });
  loop_.run();
}

JsonValue Asking::ask(std::string_view type, const Session::Fields& fields) {
  std::optional<JsonValue> answer;
  session_.request(type, fields, [&](const JsonValue& message) {
    answer = message;
    loop_.stop(EXIT_SUCCESS);
  });
  loop_.run();
  throw_if_error(answer.value());
  return answer.value();
}

std::vector<JsonValue> Asking::whole_history(const std::string& game) {
  const Report history = Report::history(game);
  std::vector<JsonValue> games;
  std::optional<JsonValue> before;
  do {
    const JsonValue page = ask(history.type, [&](JsonWriter& json) {
      history.fields(json.optional_field("before", before));
    });
    std::ranges::move(page["games"].items(), std::back_inserter(games));
    before = page.find("next");
  } while (before);
  return games;
}

std::function<void(const std::string& reason)> notice_of_waiting() {
  return [is_told = std::make_shared<bool>()](const std::string& reason) {
    if (!std::exchange(*is_told, true)) std::cerr << "Waiting, since " << reason << '\n';
  };
}

}  // namespace dicehall::client
