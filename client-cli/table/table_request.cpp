#include "client-cli/table/table_request.hpp"

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

template <class Request>
TableRequest naming(const std::string& table) {
  return {Request::type, [table](const Catalog& /*catalog*/) {
            return Request{{TableId::read(JsonValue::of(printable(table)))}};
          }};
}

}  // namespace

void TableRequest::throw_refusal(const message::Error& error) const {
  for (const auto& [field, place] : places) {
    if (error.message.starts_with(field))
      throw BadInput(place + error.message.substr(field.size()));
  }
  client::throw_refusal(error);
}

TableRequest TableRequest::join(const std::string& table) {
  return naming<request::Join>(table);
}

TableRequest TableRequest::watch(const std::string& table) {
  return naming<request::Watch>(table);
}

TableRequest TableRequest::revisit(TableId table) {
  TableRequest asked = join(table.to_string());
  asked.may_watch = asked.looks_back = true;
  return asked;
}

TableRequest TableRequest::rematch(const std::string& finished_table, const std::string& game) {
  return {request::Rematch::type, [=](const Catalog& catalog) {
            request::Rematch rematch{{TableId::read(JsonValue::of(printable(finished_table)))}};
            if (!game.empty()) rematch.game = game_named(catalog, game).name;
            return rematch;
          }};
}

TableRequest TableRequest::queue(const std::string& game, bool meet_bots,
                                 const std::string& house) {
  return {request::Queue::type, [=](const Catalog& catalog) {
            request::Queue queue{game_named(catalog, game).name, meet_bots,
                                 unless_empty(printable(house))};
            if (queue.house) queue.house_turn_seconds = 0;
            return queue;
          }};
}

TableRequest TableRequest::tournament(const std::string& code) {
  return naming<request::Tournament>(code);
}

std::string command_for(const ServerAddress& server) {
  return server == ServerAddress{} ? "dicehall" : "dicehall --server " + server.brief();
}

std::string join_command(const ServerAddress& server, const std::string& table) {
  return command_for(server) + " join " + table;
}

std::string tournament_command(const ServerAddress& server, const std::string& code) {
  return command_for(server) + " tournament " + code;
}

}  // namespace dicehall::client
