#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/json/json_error.hpp"
#include "common/text/text.hpp"

namespace dicehall {

/// Builds a document from nlohmann's parser events, refusing what its own builder lets through:
/// repeated keys, and nesting or width without bound. Only json_value.cpp includes this.
class StrictJsonParser {
 public:
  using Json = nlohmann::ordered_json;

  StrictJsonParser(Json& root, std::size_t max_depth, std::size_t max_keys)
      : root_(root), max_depth_(max_depth), max_keys_(max_keys) {}

  /// Stops once the outermost object's member `last_key` has been read, if one is named.
  void parse(std::string_view text, std::optional<std::string_view> last_key) {
    last_key_ = last_key;
    // The library would take a NUL for the end of the input and ignore the rest.
    if (text.find('\0') != std::string_view::npos) refuse("the text holds a NUL byte");
    Json::sax_parse(text, this);
  }

  bool null() { return add(nullptr); }
  bool boolean(bool truth) { return add(truth); }
  bool number_integer(Json::number_integer_t number) { return add(number); }
  bool number_unsigned(Json::number_unsigned_t number) { return add(number); }
  bool number_float(Json::number_float_t number, const std::string&) { return add(number); }
  bool string(const std::string& text) { return add(text); }
  static bool binary(const Json::binary_t&) { return false; }

  bool start_array(std::size_t) { return open(Json::value_t::array); }
  bool end_array() { return close(); }
  bool end_object() { return close(); }

  bool start_object(std::size_t) {
    constexpr std::size_t usual_keys = 8;
    open(Json::value_t::object);
    innermost_object().reserve(usual_keys);
    return true;
  }

  bool key(const std::string& name) {
    Json::object_t& object = innermost_object();
    if (last_key_ && open_.size() == 1 && !object.empty() && object.back().first == last_key_)
      return false;
    if (object.count(name) != 0) refuse(fmt::format("the key {} is repeated", in_quotes(name)));
    if (object.size() == max_keys_) refuse(fmt::format("an object has over {} keys", max_keys_));
    object.emplace_back(name, nullptr);
    return true;
  }

  static bool parse_error(std::size_t, const std::string&, const Json::exception& error) {
    constexpr std::size_t max_characters = 200;
    const std::string_view reason = error.what();
    refuse(printable(reason.substr(reason.find("] ") + 2), max_characters));
  }

 private:
  [[noreturn]] static void refuse(const std::string& reason) {
    throw JsonError(JsonError::Fault::syntax, "not valid JSON: " + reason);
  }

  Json::object_t& innermost_object() { return open_.back()->get_ref<Json::object_t&>(); }

  Json& next_slot() {
    if (open_.empty()) return root_;
    if (open_.back()->is_array()) return open_.back()->emplace_back();
    return innermost_object().back().second;
  }

  bool add(Json value) {
    next_slot() = std::move(value);
    return true;
  }

  bool open(Json::value_t type) {
    if (open_.size() == max_depth_) refuse(fmt::format("it is nested over {} deep", max_depth_));
    open_.push_back(&(next_slot() = Json(type)));
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  Json& root_;
  std::size_t max_depth_;
  std::size_t max_keys_;
  std::optional<std::string_view> last_key_;
  std::vector<Json*> open_;
};

}  // namespace dicehall
