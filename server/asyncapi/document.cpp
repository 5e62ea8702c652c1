#include "server/asyncapi/document.hpp"

#include <algorithm>

#include "common/containers/embedded.hpp"
#include "common/text/text.hpp"
#include "protocol/events.hpp"
#include "protocol/messages.hpp"
#include "protocol/requests.hpp"
#include "server/asyncapi/schemas.hpp"

namespace dicehall {
Embedded protocol_files();
}

namespace dicehall::asyncapi {
namespace {

/// "add_credits" becomes "AddCredits".
std::string type_name(std::string_view words) {
  std::string name;
  for (const std::string_view word : split(words, "_-")) {
    name += static_cast<char>(std::toupper(static_cast<unsigned char>(word.front())));
    name += word.substr(1);
  }
  return name;
}

void add_once(Json& list, const Json& item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

/// Code generators take a `title` for the name of a type, so a label moves to the `description`.
void name_types(Json& schema, const std::string& name) {
  if (!schema.is_object() || schema.contains("$ref")) return;
  if (schema.contains("title") && !schema.contains("description"))
    schema["description"] = schema["title"];
  schema["title"] = name;
  if (schema.contains("properties")) {
    for (const auto& member : schema["properties"].items())
      name_types(member.value(), name + type_name(member.key()));
  }
  if (schema.contains("items")) name_types(schema["items"], name + "Item");
  for (const char* keyword : {"oneOf", "anyOf"}) {
    if (!schema.contains(keyword)) continue;
    int number = 0;
    for (Json& kind : schema[keyword]) name_types(kind, name + std::to_string(++number));
  }
}

/// Adds one game to the document. The names of its schemas begin with its own.
class GamePart {
 public:
  GamePart(Json& schemas, Json game)
      : schemas_(schemas),
        game_(std::move(game)),
        prefix_(type_name(game_["game"].get<std::string>())),
        own_schemas_(game_.value("schemas", Json::object())) {
    const auto is_taken = [this](const auto& one) { return one.key().starts_with(prefix_); };
    const auto all = schemas_.items();
    while (std::any_of(all.begin(), all.end(), is_taken)) prefix_ += "2";
  }

  /// `variants` gets its forms of the messages whose fields depend on the game.
  void add(Json& variants) {
    schemas_["Game"]["enum"].push_back(game_["game"]);
    for (const Json& one : game_["strategies"])
      add_once(schemas_["Strategy"]["enum"], one["strategy"]);
    for (const Json& action : game_["actions"]) add_action(action);
    for (const auto& own : own_schemas_.items()) define(own.key(), schema_of(own.value()));
    if (game_.contains("preview")) {
      Json preview = schemas_["Preview"];
      add_fields(preview, game_["preview"]);
      variants["Preview"]["anyOf"].push_back(define("Preview", preview));
    }
    for (const char* message : {"CreateRequest", "Joined"})
      variants[message]["oneOf"].push_back(variant_of(message));
    schemas_["AnyGameOptions"]["anyOf"].push_back(
        define("Options", game_.value("options", object_of(Json::object()))));
    schemas_["State"]["anyOf"].push_back(define("State", object_of(game_["state"])));
    schemas_["Statistics"]["anyOf"].push_back(define("Statistics", statistics()));
    for (const Json& event : game_.value("events", Json::array())) {
      Json fields = event["fields"];
      fields["type"] = {{"const", event["type"]}};
      schemas_["Event"]["anyOf"].push_back(
          define(type_name(event["type"].get<std::string>()) + "Event", object_of(fields)));
    }
  }

 private:
  Json variant_of(const std::string& message) {
    Json payload = schemas_[message];
    Json& fields = payload["properties"];
    fields["game"] = {{"const", game_["game"]}};
    fields["options"] = reference_to(prefix_ + "Options");
    if (message == "Joined") {
      fields["state"] = reference_to(prefix_ + "State");
      add_fields(payload, game_.value("joined", Json::object()));
    }
    return define(message, payload);
  }

  Json define(const std::string& name, Json schema) {
    schemas_[prefix_ + name] = std::move(schema);
    return reference_to(prefix_ + name);
  }

  void add_action(const Json& action) {
    add_once(schemas_["Action"]["enum"], action["action"]);
    Json arguments = action.value("arguments", Json::object());
    for (const auto& argument : arguments.items()) {
      argument.value().erase("format");  // Validators refuse one that they do not know.
      const std::string name = type_name(argument.key()) + "Argument";
      schemas_[name]["anyOf"].push_back(
          define(type_name(action["action"].get<std::string>()) + name, argument.value()));
      schemas_["Cause"]["properties"][argument.key()] = reference_to(name);
      schemas_["ActRequest"]["properties"][argument.key()] = reference_to(name);
    }
  }

  Json statistics() const {
    Json fields = Json::object();
    for (const Json& statistic : game_.value("statistics", Json::array())) {
      Json& counts = fields[statistic["statistic"].get<std::string>()];
      if (statistic.contains("labels")) {
        for (const Json& label : statistic["labels"])
          counts["fields"][label.get<std::string>()] = "Count";
      } else {
        counts = {{"type", "object"},
                  {"propertyNames", {{"type", "string"}, {"pattern", "^[0-9]+$"}}},
                  {"additionalProperties", reference_to("Count")}};
      }
    }
    return object_of(fields);
  }

  /// From a type in any of the forms that a description may use.
  Json schema_of(Json type) const {
    if (type.is_string()) type = reference_to(type.get<std::string>());
    if (type.contains("fields")) return object_of(type["fields"]);
    prefix_references(type);
    return type;
  }

  void prefix_references(Json& part) const {
    if (part.contains("$ref")) {
      const auto name = part["$ref"].get<std::string>().substr(schemas_path.size());
      if (own_schemas_.contains(name)) part = reference_to(prefix_ + name);
    } else if (part.is_structured()) {
      for (Json& inner : part) prefix_references(inner);
    }
  }

  Json object_of(const Json& fields) const {
    Json object{{"type", "object"}, {"additionalProperties", false}};
    add_fields(object, fields);
    return object;
  }

  void add_fields(Json& object, const Json& fields) const {
    for (const auto& field : fields.items()) {
      if (field.key() == "*") {
        object["additionalProperties"] = schema_of(field.value());
        continue;
      }
      const std::string name = field.key().substr(0, field.key().find('?'));
      object["properties"][name] = schema_of(field.value());
      if (name == field.key()) object["required"].push_back(name);
    }
  }

  Json& schemas_;
  Json game_;
  std::string prefix_;
  Json own_schemas_;
};

/// A tournament is watched as a table that has no seats.
Json add_tournament_joined(Json& named, Schemas& schemas) {
  Json& fields = (named["TournamentJoined"] = named["Joined"])["properties"];
  fields["game"] = {{"const", "tournament"}};
  fields["options"] = reference_to(schemas.define<message::TournamentTerms>());
  fields["state"] = reference_to(schemas.define<message::TournamentProgress>());
  named["State"]["anyOf"].push_back(fields["state"]);
  return reference_to("TournamentJoined");
}

/// Gives the names of their schemas.
template <class... Declared>
std::vector<std::string> define_all(Schemas& schemas, const std::variant<Declared...>& /*any*/) {
  return {schemas.define<Declared>()...};
}

/// `id_key` is the field that has the request's id, if there is one.
void add_messages(Json& document, const char* operation, const std::vector<std::string>& names,
                  const char* id_key = nullptr) {
  for (const std::string& name : names) {
    Json& schema = document["components"]["schemas"][name];
    if (id_key != nullptr) schema["properties"][id_key] = reference_to("RequestId");
    document["components"]["messages"][name] = {{"name", schema["properties"]["type"]["const"]},
                                                {"summary", schema.at("description")},
                                                {"payload", reference_to(name)}};
    document["channels"]["hall"]["messages"][name]["$ref"] = "#/components/messages/" + name;
    document["operations"][operation]["messages"].push_back(
        {{"$ref", "#/channels/hall/messages/" + name}});
  }
}

}  // namespace

std::string document(const message::Games& games) {
  std::string declarations;
  for (const auto& [path, text] : protocol_files())
    declarations += path.ends_with(".hpp") ? text : "";
  Json document = Json::parse(protocol_files().at("frame.json"));
  Json& named = document["components"]["schemas"];
  Schemas schemas(named, comments_in(declarations));
  add_messages(document, "receiveRequest", define_all(schemas, request::Any()), "id");
  add_messages(document, "sendMessage", define_all(schemas, message::Answer()), "re");
  add_messages(document, "sendMessage", define_all(schemas, message::News()));
  for (const auto& events :
       {define_all(schemas, event::OfTable()), define_all(schemas, event::OfTournament())}) {
    for (const std::string& name : events) named["Event"]["anyOf"].push_back(reference_to(name));
  }

  Json variants;
  for (const Json& game : Json::parse(games.games.text)) GamePart(named, game).add(variants);
  variants["Joined"]["oneOf"].push_back(add_tournament_joined(named, schemas));
  named.update(variants);
  for (const auto& schema : named.items()) name_types(schema.value(), schema.key());
  return document.dump(2) + "\n";
}

}  // namespace dicehall::asyncapi
