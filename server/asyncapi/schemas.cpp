#include "server/asyncapi/schemas.hpp"

namespace dicehall::asyncapi {
namespace {

using Vocabulary = std::map<std::string_view, std::string_view>;

Json named_in(const Vocabulary& vocabulary, std::string_view key, std::string_view otherwise) {
  const auto found = vocabulary.find(key);
  return reference_to(found == vocabulary.end() ? otherwise : found->second);
}

}  // namespace

/// A field's name means the same in every message, and so tells what kind of text it holds.
Json Schemas::of(const std::string& /*blank*/, const Place& place) {
  static const Vocabulary texts{
      {"action", "Action"},     {"actions", "Action"},    {"bots", "Strategy"},
      {"commit", "Hex32"},      {"creator", "PlayerId"},  {"entropy", "EntropyOrNone"},
      {"game", "Game"},         {"games_of", "PlayerId"}, {"house", "Strategy"},
      {"lineup", "Strategy"},   {"player", "PlayerId"},   {"players", "PlayerId"},
      {"reserved", "PlayerId"}, {"seals", "SealOrNone"},  {"secret", "Hex32"},
      {"strategy", "Strategy"}, {"token", "Hex32"}};
  return named_in(texts, place.key, "Text");
}

Json Schemas::of(const JsonValue& /*blank*/, const Place& place) {
  static const Vocabulary of_a_game{{"events", "Event"},     {"options", "AnyGameOptions"},
                                    {"seats", "Statistics"}, {"state", "State"},
                                    {"target", "Scalar"},    {"value", "Scalar"}};
  if (place.owner == "message::GameDescription") return reference_to("AnyObject");
  return named_in(of_a_game, place.key, "AnyObject");
}

Json Schemas::of(TableId /*blank*/, const Place& place) {
  return reference_to(place.owner.starts_with("request::") ? "TableCode" : "TableId");
}

void Schemas::add_field(Json& object, const Place& /*place*/, const Action& /*blank*/) {
  add(object, "action", reference_to("Action"), true);
}

Json& Schemas::begin_object(const std::string& name, const std::string& path) {
  Json& object = named_[name] = {{"type", "object"}, {"additionalProperties", false}};
  describe(object, path);
  return object;
}

Json Schemas::define_words(const std::string& name, const std::vector<std::string_view>& words) {
  describe(named_[name] = {{"type", "string"}, {"enum", words}}, name);
  return reference_to(name);
}

void Schemas::describe(Json& schema, const Place& place) const {
  const std::string path = place.owner + "." + std::string(place.key);
  describe(schema, comments_.contains(path) ? path : path + "_");
}

void Schemas::describe(Json& schema, const std::string& path) const {
  if (comments_.contains(path)) schema["description"] = comments_.at(path);
}

void Schemas::add(Json& object, std::string_view key, Json schema, bool is_required) {
  object["properties"][std::string(key)] = std::move(schema);
  if (is_required) object["required"].push_back(key);
}

Json Schemas::constant(std::string_view text) {
  return {{"const", text}};
}

Json Schemas::whole_number(std::int64_t min, std::int64_t max) {
  return {{"type", "integer"}, {"minimum", min}, {"maximum", max}};
}

Json Schemas::or_null(Json schema) {
  return {{"oneOf", Json::array({{{"type", "null"}}, std::move(schema)})}};
}

Json Schemas::list_of(Json item, std::optional<std::size_t> least,
                      std::optional<std::size_t> most) {
  Json list{{"type", "array"}, {"items", std::move(item)}};
  if (least) list["minItems"] = *least;
  if (most) list["maxItems"] = *most;
  return list;
}

}  // namespace dicehall::asyncapi
