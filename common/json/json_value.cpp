#include "common/json/json_value.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "common/json/strict_json_parser.hpp"

namespace dicehall {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t max_shown_characters = 60;

/// Paths are found by search when an error needs one, so that good input pays nothing for them.
std::optional<std::string> search_path(const Json& from, const Json* target) {
  if (&from == target) return "";
  if (!from.is_structured()) return {};
  for (const auto& child : from.items()) {
    if (const auto rest = search_path(child.value(), target)) {
      return (from.is_array() ? "[" + child.key() + "]" : "." + child.key()) + *rest;
    }
  }
  return {};
}

}  // namespace

JsonValue::JsonValue() {
  static const Json null;
  node_ = &null;
}

JsonValue JsonValue::parse(std::string_view text, std::size_t max_depth) {
  const auto root = std::make_shared<Json>();
  StrictJsonParser(*root, max_depth, max_keys_per_object).parse(text, {});
  return {root, *root};
}

JsonValue JsonValue::parse_through(std::string_view text, std::string_view key) {
  const auto root = std::make_shared<Json>();
  StrictJsonParser(*root, default_max_depth, max_keys_per_object).parse(text, key);
  return {root, *root};
}

bool JsonValue::is_null() const {
  return node_->is_null();
}
bool JsonValue::is_boolean() const {
  return node_->is_boolean();
}
bool JsonValue::is_integer() const {
  return node_->is_number_integer();
}
bool JsonValue::is_text() const {
  return node_->is_string();
}
bool JsonValue::is_array() const {
  return node_->is_array();
}
bool JsonValue::is_object() const {
  return node_->is_object();
}

bool JsonValue::boolean() const {
  if (!is_boolean()) refuse("must be true or false");
  return node_->get<bool>();
}

double JsonValue::real() const {
  if (!node_->is_number()) refuse("must be a number");
  return node_->get<double>();
}

const std::string& JsonValue::text() const {
  if (!is_text()) refuse("must be a string");
  return node_->get_ref<const std::string&>();
}

std::int64_t JsonValue::integer_between(std::int64_t min, std::int64_t max) const {
  const bool too_big =
      node_->is_number_unsigned() && !std::in_range<std::int64_t>(node_->get<std::uint64_t>());
  if (is_integer() && !too_big) {
    const auto number = node_->get<std::int64_t>();
    if (number >= min && number <= max) return number;
  }
  refuse(fmt::format("must be a whole number from {} to {}", min, max));
}

std::vector<JsonValue> JsonValue::items(std::size_t max_length) const {
  if (!is_array()) refuse("must be an array");
  if (node_->size() > max_length) refuse(fmt::format("must have at most {} items", max_length));
  std::vector<JsonValue> all;
  all.reserve(node_->size());
  for (const Json& item : *node_) all.push_back({root_, item});
  return all;
}

std::size_t JsonValue::size() const {
  return node_->size();
}

std::vector<int> JsonValue::integers() const {
  std::vector<int> all;
  for (const JsonValue& item : items()) all.push_back(item.integer<int>());
  return all;
}

std::vector<std::string> JsonValue::texts() const {
  std::vector<std::string> all;
  for (const JsonValue& item : items()) all.push_back(item.text());
  return all;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
  require_object();
  std::vector<std::pair<std::string_view, JsonValue>> all;
  all.reserve(node_->size());
  for (const auto& [key, value] : node_->get_ref<const Json::object_t&>()) {
    all.emplace_back(key, JsonValue(root_, value));
  }
  return all;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  if (const Json* value = member(key)) return {root_, *value};
  throw JsonError(JsonError::Fault::shape, fmt::format("`{}` is missing", path_to(key)));
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  const Json* value = member(key);
  if (value == nullptr || value->is_null()) return {};
  return JsonValue(root_, *value);
}

std::optional<JsonValue> JsonValue::find_path(std::string_view path) const {
  const Json* node = node_;
  for (const std::string_view key : split(path, ".")) {
    const auto index = static_cast<std::size_t>(parse_integer(key).value_or(-1));
    node = node->is_object()                          ? JsonValue(root_, *node).member(key)
           : node->is_array() && index < node->size() ? &(*node)[index]
                                                      : nullptr;
    if (node == nullptr) return {};
  }
  return node->is_null() ? std::nullopt : std::optional(JsonValue(root_, *node));
}

void JsonValue::allow_only(std::span<const std::string_view> keys) const {
  for (const auto& [key, value] : members()) {
    if (std::ranges::find(keys, key) == keys.end()) {
      value.refuse(fmt::format("is not a known field; these are: {}",
                               fmt::join(keys.begin(), keys.end(), ", ")));
    }
  }
}

void JsonValue::refuse(std::string_view problem) const {
  const std::string name = node_ == root_.get() ? "the message" : "`" + path() + "`";
  throw JsonError(JsonError::Fault::shape, fmt::format("{} {}", name, problem));
}

std::optional<std::string> JsonValue::difference_from(
    const JsonValue& expected, std::initializer_list<std::string_view> ignored) const {
  const auto is_ignored = [&](std::string_view key) {
    return std::ranges::any_of(ignored, [&](std::string_view name) {
      return name == key ||
             (node_ == root_.get() && name.starts_with('/') && name.substr(1) == key);
    });
  };
  if (node_->is_object() && expected.node_->is_object()) {
    for (const auto& [key, value] : expected.members()) {
      if (is_ignored(key)) continue;
      if (member(key) == nullptr) return fmt::format("`{}` is missing", path_to(key));
      if (auto difference = (*this)[key].difference_from(value, ignored)) return difference;
    }
    for (const auto& [key, value] : members()) {
      if (is_ignored(key) || expected.member(key) != nullptr) continue;
      return fmt::format("`{}` should not be there", value.path());
    }
    return {};
  }
  if (is_array() && expected.is_array() && node_->size() == expected.node_->size()) {
    for (std::size_t i = 0; i < node_->size(); ++i) {
      const JsonValue item(root_, (*node_)[i]);
      const JsonValue expected_item(expected.root_, (*expected.node_)[i]);
      if (auto difference = item.difference_from(expected_item, ignored)) return difference;
    }
    return {};
  }
  if (*node_ == *expected.node_) return {};
  return fmt::format("`{}` is {} but should be {}", path(), printable(dump(), max_shown_characters),
                     printable(expected.dump(), max_shown_characters));
}

std::string JsonValue::dump() const {
  return node_->dump();
}

bool JsonValue::operator==(const JsonValue& other) const {
  return *node_ == *other.node_;
}

const Json* JsonValue::member(std::string_view key) const {
  require_object();
  for (const auto& [name, value] : node_->get_ref<const Json::object_t&>()) {
    if (name == key) return &value;
  }
  return nullptr;
}

void JsonValue::require_object() const {
  if (!is_object()) refuse("must be an object");
}

std::string JsonValue::path() const {
  const std::string found = root_ ? search_path(*root_, node_).value_or("") : "";
  return printable(found.starts_with('.') ? found.substr(1) : found, max_shown_characters);
}

std::string JsonValue::path_to(std::string_view key) const {
  return node_ == root_.get() ? std::string(key) : fmt::format("{}.{}", path(), key);
}

}  // namespace dicehall
