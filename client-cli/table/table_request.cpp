#include "client-cli/table/table_request.hpp"

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

TableRequest naming(std::string type, const std::string& table) {
  return {std::move(type), [table](JsonWriter& json, const Catalog& /*catalog*/) {
            json.field("table", printable(table));
          }};
}

std::string command_for(const ServerAddress& server) {
  return server == ServerAddress{} ? "dicehall" : "dicehall --server " + server.brief();
}

}  // namespace

void TableRequest::check(const JsonValue& answer) const {
  const std::string message = is_error(answer) ? printable(answer["message"].text()) : "";
  for (const auto& [field, place] : places) {
    if (message.starts_with(field)) throw BadInput(place + message.substr(field.size()));
  }
  throw_if_error(answer);
}

TableRequest TableRequest::join(const std::string& table) {
  return naming("join", table);
}

TableRequest TableRequest::watch(const std::string& table) {
  return naming("watch", table);
}

TableRequest TableRequest::revisit(const std::string& table) {
  TableRequest request = join(table);
  request.may_watch = true;
  return request;
}

TableRequest TableRequest::rematch(const std::string& finished_table) {
  return naming("rematch", finished_table);
}

TableRequest TableRequest::queue(const std::string& game, bool meet_bots,
                                 const std::string& house) {
  return {"queue", [=](JsonWriter& json, const Catalog& catalog) {
            json.field("game", game_named(catalog, game).name).field("bots", meet_bots);
            if (!house.empty())
              json.field("house", printable(house)).field("house_turn_seconds", 0);
          }};
}

TableRequest TableRequest::tournament(const std::string& code) {
  return naming("tournament", code);
}

bool leads_to_a_tournament(const JsonValue& answer) {
  return answer["type"].text() == "tournament" || answer["game"].text() == "tournament";
}

std::string join_command(const ServerAddress& server, const std::string& table) {
  return command_for(server) + " join " + table;
}

std::string tournament_command(const ServerAddress& server, const std::string& code) {
  return command_for(server) + " tournament " + code;
}

std::string seat_kept_text(const ServerAddress& server, const std::string& table) {
  return "Your seat is kept. Come back under the same name with: " + join_command(server, table) +
         "\n";
}

}  // namespace dicehall::client
