#include "common/json/json_schema.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace dicehall {
namespace {

std::int64_t bound(const JsonValue& schema, std::string_view keyword, std::int64_t otherwise) {
  const auto given = schema.find(keyword);
  return given ? given->integer() : otherwise;
}

void require_among(const JsonValue& value, const std::vector<JsonValue>& allowed) {
  if (std::ranges::count(allowed, value) != 0) return;
  std::string list;
  for (const JsonValue& one : allowed) {
    if (!list.empty()) list += &one == &allowed.back() ? " or " : ", ";
    list += one.dump();
  }
  value.refuse("must be " + list);
}

void require_list_fit(const JsonValue& list, const JsonValue& schema) {
  const auto items = list.items(bound(schema, "maxItems", INT64_MAX));
  if (const auto least = bound(schema, "minItems", 0); std::ssize(items) < least)
    list.refuse(fmt::format("must have at least {} {}", least, least == 1 ? "item" : "items"));
  const auto unique = schema.find("uniqueItems");
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (const auto of_items = schema.find("items")) require_fit(*item, *of_items);
    if (unique && unique->boolean() && std::find(items.begin(), item, *item) != item)
      item->refuse("is there twice");
  }
}

}  // namespace

void require_fit(const JsonValue& value, const JsonValue& schema) {
  if (const auto allowed = schema.find("enum")) require_among(value, allowed->items());
  const auto type = schema.find("type");
  if (!type) return;
  if (type->text() == "boolean") value.boolean();
  if (type->text() == "string") value.text();
  if (type->text() == "object") value.members();
  if (type->text() == "array") require_list_fit(value, schema);
  if (type->text() == "integer")
    value.integer(bound(schema, "minimum", INT64_MIN), bound(schema, "maximum", INT64_MAX));
}

void write_with_defaults(JsonWriter& json, const JsonValue& object, const JsonValue& schema) {
  json.begin_object();
  for (const auto& [key, property] : schema["properties"].members()) {
    auto value = object.find(key);
    if (!value) value = property.find("default");
    if (value && property.find("properties")) {
      write_with_defaults(json.key(key), *value, property);
    } else {
      json.optional_field(key, value);
    }
  }
  json.end_object();
}

}  // namespace dicehall
