#include "server/shelf/shelf.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "common/containers/embedded.hpp"
#include "common/text/text.hpp"
#include "server/games/built_in_catalog.hpp"
#include "server/games/registry.hpp"
#include "server/lua/scripted_type.hpp"

namespace dicehall {

Embedded built_in_scripts();

Shelf::Shelf(const std::vector<Addition>& additions) {
  std::map<std::string, Addition> by_name;
  for (const GameType& type : compiled_games()) by_name[type.name] = {&type};
  for (const auto& [file, source] : built_in_scripts()) {
    const std::string name(file.substr(0, file.rfind('.')));
    by_name[name] = {&scripted_type(name, std::string(source))};
  }
  for (const Addition& addition : additions) by_name[addition.type->name] = addition;

  std::vector<JsonValue> descriptions;
  for (const auto& [name, game] : by_name) {
    descriptions.push_back(game.type->json);
    if (!game.view) continue;
    // With its hash in its path, a browser may keep it for ever.
    const auto path =
        fmt::format("js/games/{}.{}.js", name, to_hex(sha256(*game.view)).substr(0, 16));
    views_[path] = *game.view;
    auto description = nlohmann::ordered_json::parse(game.type->json.dump());
    description["view"]["script"] = path;
    descriptions.back() = JsonValue::parse(description.dump());
  }
  message_ = games_message(descriptions);
  for (const JsonValue& description : JsonValue::parse(message_.games.text, 32).items())
    types_.push_back(by_name.at(description["game"].text()).type);
}

std::shared_ptr<const Shelf> Shelf::built_in() {
  static const auto shelf = std::make_shared<const Shelf>();
  return shelf;
}

const GameType& Shelf::at(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const GameType* type : types_) {
    if (type->name == name) return *type;
    names.emplace_back(type->name);
  }
  throw Refusal(ErrorCode::bad_request, fmt::format("`game` is {}, but must be one of: {}",
                                                    in_quotes(name), fmt::join(names, ", ")));
}

const std::string* Shelf::view_at(std::string_view path) const {
  const auto found = views_.find(path);
  return found == views_.end() ? nullptr : &found->second;
}

const GameType& game_of_log(const JsonValue& header, const std::string& name) {
  const auto hash = header.find("script");
  if (!hash) {
    const GameType& type = built_in_game(name);
    if (type.script != nullptr) header["game"].refuse("is a script, but `script` is missing");
    return type;
  }
  if (compiled_game(name) != nullptr) header["game"].refuse("is no script, but there is one");
  const std::string& source = header["source"].text();
  if (to_hex(sha256(source)) != hash->text())
    header["source"].refuse("does not have the hash in `script`");
  return scripted_type(name, source);
}

}  // namespace dicehall
