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

std::string join_command(const ServerAddress& server, const std::string& table) {
  if (server == ServerAddress{}) return "dicehall join " + table;
  return "dicehall --server " + server.brief() + " join " + table;
}

std::string seat_kept_text(const ServerAddress& server, const std::string& table) {
  return "Your seat is kept. Come back under the same name with: " + join_command(server, table) +
         "\n";
}

}  // namespace dicehall::client
