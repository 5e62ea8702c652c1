#include "client-cli/table/parameter.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::pair<std::int64_t, std::int64_t> bounds(const JsonValue& schema, std::string_view least,
                                             std::string_view most) {
  return {schema.find(least) ? schema[least].integer() : INT64_MIN,
          schema.find(most) ? schema[most].integer() : INT64_MAX};
}

/// Such as "1 to 6" or "up to 4"; empty without bounds.
std::string bounds_text(std::pair<std::int64_t, std::int64_t> range) {
  const auto [least, most] = range;
  if (least == most) return std::to_string(least);
  if (least == INT64_MIN) return most == INT64_MAX ? "" : fmt::format("up to {}", most);
  return most == INT64_MAX ? fmt::format("{} up", least) : fmt::format("{} to {}", least, most);
}

std::optional<JsonValue> choice_meant(const Parameter& parameter, std::string_view typed) {
  const std::string word = ascii_lowercase(typed);
  std::vector<JsonValue> begun;
  for (const auto& [value, label] : *parameter.choices) {
    const std::string text = ascii_lowercase(parameter.text_of(value));
    if (text == word || (!value.is_integer() && value.dump() == word)) return value;
    const bool has_begun = (!value.is_integer() && text.starts_with(word)) ||
                           (label && ascii_lowercase(*label).starts_with(word));
    if (has_begun && !word.empty() && (!value.is_integer() || !parse_integer(word)))
      begun.push_back(value);
  }
  return begun.size() == 1 ? std::optional(begun.front()) : std::nullopt;
}

}  // namespace

Parameter::Parameter(std::string_view key, const JsonValue& described)
    : name(key),
      title(described.find("title") ? described["title"].text() : name),
      description(described.find("description") ? described["description"].text() : ""),
      usual(described.find("default")),
      schema(described.find("oneOf") ? described["oneOf"].items().at(0) : described) {
  auto values = item_schema().find("enum");
  if (!values && type_of(item_schema()) == "boolean") values = JsonValue::parse("[true,false]");
  if (!values) return;
  choices.emplace();
  for (const JsonValue& value : values->items()) choices->push_back({value});
}

std::string Parameter::type_of(const JsonValue& some_schema) {
  const auto type = some_schema.find("type");
  return type && type->is_text() ? type->text() : "";
}

JsonValue Parameter::item_schema() const {
  return schema.find("items").value_or(schema);
}

bool Parameter::is_json() const {
  return !choices && type_of(item_schema()) != "integer" && type_of(item_schema()) != "string";
}

bool Parameter::allows_repeats() const {
  return !schema.find("uniqueItems") || !schema["uniqueItems"].boolean();
}

std::pair<std::int64_t, std::int64_t> Parameter::range() const {
  return bounds(item_schema(), "minimum", "maximum");
}

std::string Parameter::text_of(const JsonValue& value) const {
  return has_format(schema, "seat") ? std::to_string(value.integer() + 1) : value_text(value);
}

std::string Parameter::legal_item_text() const {
  if (type_of(schema) == "boolean" && choices->size() == 2 && !choices->front().label)
    return "yes or no";
  if (choices) {
    std::vector<std::string> all;
    for (const auto& [value, label] : *choices)
      all.push_back(text_of(value) + (label ? " (" + *label + ")" : ""));
    return fmt::format("one of {}", fmt::join(all, ", "));
  }
  if (is_json()) return "JSON";
  if (type_of(item_schema()) == "string") return "text";
  const std::string within = bounds_text(range());
  if (within.empty()) return "a whole number";
  return (range().first == INT64_MIN ? "a whole number " : "a whole number from ") + within;
}

std::string Parameter::legal_text() const {
  if (!is_list() || is_json()) return legal_item_text();
  const auto length = bounds(schema, "minItems", "maxItems");
  const std::string count = bounds_text(length);
  return fmt::format("{}{}, each {}", length.first > 0 ? "" : "none, or ",
                     count.empty() ? "several" : count, legal_item_text());
}

std::string Parameter::offer_text() const {
  return legal_text() + (usual && !usual->is_object() ? " [" + value_text(*usual) + "]" : "");
}

JsonValue Parameter::read_item(std::string_view typed) const {
  if (choices) {
    if (const auto value = choice_meant(*this, typed)) return *value;
  } else if (type_of(item_schema()) == "string") {
    return JsonValue::of(printable(typed));
  } else if (const auto number = parse_integer(typed)) {
    if (*number >= range().first && *number <= range().second) return JsonValue::of(*number);
  }
  throw BadInput(fmt::format("{} is not {}", in_quotes(typed), legal_item_text()));
}

JsonValue Parameter::read(std::string_view typed) const {
  if (is_json()) {
    try {
      return JsonValue::parse(typed);
    } catch (const JsonError&) {
      throw BadInput(in_quotes(typed) + " is not JSON");
    }
  }
  if (!is_list()) return read_item(typed);
  std::vector<JsonValue> items;
  if (ascii_lowercase(typed) != "none") {
    for (const std::string_view word : split(typed, " \t,")) items.push_back(read_item(word));
  }
  return list_of(items);
}

JsonValue Parameter::list_of(const std::vector<JsonValue>& items) const {
  const auto [least, most] = bounds(schema, "minItems", "maxItems");
  if (std::ssize(items) < least) throw BadInput(fmt::format("choose at least {}", least));
  if (std::ssize(items) > most) throw BadInput(fmt::format("choose at most {}", most));
  for (const JsonValue& item : items) {
    if (!allows_repeats() && std::ranges::count(items, item) > 1)
      throw BadInput(value_text(item) + " is there twice");
  }
  return JsonValue::of(items);
}

std::vector<Parameter> options_of(const GameDescription& game) {
  std::vector<Parameter> options;
  if (game.options) {
    for (const auto& [name, option] : (*game.options)["properties"].members())
      options.emplace_back(name, option);
  }
  return options;
}

std::string value_text(const JsonValue& value) {
  if (value.is_boolean()) return value.boolean() ? "yes" : "no";
  if (value.is_null()) return "-";
  std::vector<std::string> items;
  if (value.is_object()) {
    for (const auto& [key, part] : value.members())
      items.push_back(fmt::format("{} {}", key, value_text(part)));
    return items.empty() ? "none" : fmt::format("{}", fmt::join(items, ", "));
  }
  if (!value.is_array()) return value.is_text() ? value.text() : value.dump();
  for (const JsonValue& item : value.items())
    items.push_back(item.is_array() ? '[' + value_text(item) + ']' : value_text(item));
  return items.empty() ? "none" : fmt::format("{}", fmt::join(items, " "));
}

}  // namespace dicehall::client
