#include "server/store/erasure.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "server/store/packing.hpp"

namespace dicehall {
namespace {

using Json = nlohmann::ordered_json;

Json parse_stored(const std::string& text) {
  Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (json.is_discarded()) throw StoreDamage("a row that names the player is not JSON");
  return json;
}

void rename_player(Json& json, const PlayerId& player) {
  if (!json.is_structured()) return;
  if (json.contains("name") && json.contains("player") && json["player"] == player) {
    json["name"] = erased_name;
  }
  for (Json& part : json) rename_player(part, player);
}

}  // namespace

std::string without_player(const std::string& stored, const Player& player) {
  if (stored.find(player.id) == std::string::npos) return stored;
  Json json = parse_stored(stored);
  rename_player(json, player.id);
  return json.dump();
}

std::string without_creator(const std::string& stored, const Player& player) {
  Json json = parse_stored(stored);
  rename_player(json, player.id);
  if (json.contains("fixture")) json["fixture"]["name"] = erased_title;
  if (json.contains("options") && json["options"].contains("organiser"))
    json["options"]["name"] = erased_title;
  return json.dump();
}

std::string lines_without(std::string_view lines, const Player& player) {
  std::string erased;
  for (const std::string_view line : lines_in(lines))
    erased.append(without_player(std::string(line), player)).push_back('\n');
  return erased;
}

std::optional<std::string> packed_without(std::string_view packed, const Player& player) {
  const std::string lines = unpack(packed);
  if (lines.find(player.id) == std::string::npos) return {};
  return pack(lines_without(lines, player), Packing::tight);
}

std::string report_without(const std::string& body, const Player& player) {
  Json report = parse_stored(body);
  Json& chat = report["chat"];
  chat.erase(std::remove_if(chat.begin(), chat.end(),
                            [&](Json& line) { return line["player"] == player.id; }),
             chat.end());
  if (report["by"]["player"] == player.id) report.erase("reason");
  rename_player(report, player.id);
  return report.dump();
}

std::string without_opponent(const std::string& against, const std::string& erased) {
  Json names = parse_stored(against);
  const auto name = std::find(names.begin(), names.end(), erased);
  if (name != names.end()) *name = erased_name;
  return names.dump();
}

}  // namespace dicehall
