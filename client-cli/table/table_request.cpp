#include "client-cli/table/table_request.hpp"

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/proofs/proof.hpp"
#include "common/text/text.hpp"
#include "server/games/slop/properties/game_file.hpp"

namespace dicehall::client {
namespace {

TableRequest naming(std::string type, const std::string& table) {
  return {std::move(type), [table](JsonWriter& json) { json.field("table", printable(table)); }};
}

void write_options(JsonWriter& json, const NewTable& table, const std::optional<GameFile>& file) {
  json.key("options").begin_object().optional_field("rounds", table.rounds);
  json.optional_field("dice", file && !table.dice ? file->dice : table.dice);
  if (!table.finish.empty()) json.field("finish", printable(table.finish));
  if (table.classic) json.field("shield", false).field("knockback", false).field("toggle", false);
  if (file) {
    json.key("board").begin_object().field("snakes", file->snakes);
    json.field("ladders", file->ladders).end_object();
  }
  json.end_object();
}

void write_seats(JsonWriter& json, const NewTable& table, const std::optional<GameFile>& file) {
  if (file) {
    std::vector<std::optional<std::string>> lineup;
    for (const bool is_auto : file->is_auto) {
      lineup.emplace_back(is_auto || file->autorun ? std::optional("simple") : std::nullopt);
    }
    json.field("lineup", lineup);
    return;
  }
  json.key("bots").begin_array();
  for (const std::string& bot : table.bots) json.value(printable(bot));
  json.end_array();
  const bool needs_more_seats = table.game == "slop" && !table.bots.empty() && !table.seats;
  json.optional_field("seats", needs_more_seats ? std::ssize(table.bots) + 1 : table.seats);
}

std::map<std::string, std::string> places_in(const GameFile& file) {
  std::map<std::string, std::string> places;
  for (const auto* paths : {&file.snakes, &file.ladders}) {
    for (std::size_t i = 0; i < paths->size(); ++i) {
      const auto field =
          fmt::format("`options.board.{}[{}]` ", paths == &file.snakes ? "snakes" : "ladders", i);
      places[field] = (*paths)[i].place;
    }
  }
  return places;
}

}  // namespace

void TableRequest::check(const JsonValue& answer) const {
  for (const auto& [field, place] : places) {
    if (is_error(answer) && error_text(answer).starts_with(field)) {
      throw BadInput(place + ": the board " + error_text(answer).substr(field.size()));
    }
  }
  throw_if_error(answer);
}

TableRequest TableRequest::join(const std::string& table) {
  return naming("join", table);
}

TableRequest TableRequest::watch(const std::string& table) {
  return naming("watch", table);
}

TableRequest TableRequest::rematch(const std::string& finished_table) {
  return naming("rematch", finished_table);
}

TableRequest TableRequest::queue(bool meet_bots, const std::string& house) {
  return {"queue", [=](JsonWriter& json) {
            json.field("game", "slop").field("bots", meet_bots);
            if (!house.empty()) json.field("house", printable(house));
          }};
}

TableRequest NewTable::request() const {
  std::optional<GameFile> file;
  if (!properties_file.empty()) {
    if (game != "slop" || !bots.empty() || seats) {
      throw BadInput("--properties is for slop, and the file itself sets the seats and the bots");
    }
    file = GameFile::load(properties_file);
  }
  Practice practice = file ? file->practice : Practice{};
  if (seed) practice.seed = seed;

  return {
      "create",
      [table = *this, file, practice, key = fresh_entropy()](JsonWriter& json) {
        json.field("game", printable(table.game)).field("key", key);
        json.field("private", table.is_private).optional_field("turn_seconds", table.turn_seconds);
        write_seats(json, table, file);
        write_options(json, table, file);
        if (practice.seed || !practice.scripts.empty()) json.field("practice", practice);
      },
      places_in(file.value_or(GameFile{}))};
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
