#pragma once

#include <algorithm>
#include <concepts>
#include <span>
#include <type_traits>
#include <variant>

#include <boost/describe/enumerators.hpp>
#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>

#include "protocol/fields.hpp"

// The reader and the writer of whatever is declared with fields.hpp.

namespace dicehall {

using RequestId = std::optional<std::int64_t>;

template <class T>
concept DescribedStruct = boost::describe::has_describe_members<T>::value;
template <class T>
concept DescribedEnum = boost::describe::has_describe_enumerators<T>::value;
/// A request, a message or an event: it has a static `type`.
template <class T>
concept Typed = std::is_pointer_v<decltype(&T::type)>;
/// A field that stands for all those of its object that are not declared, as an Action does.
template <class T>
concept Spread = requires(const JsonValue& object, std::span<const std::string_view> declared) {
  T::read_among(object, declared);
};

constexpr std::string_view wire_name(std::string_view name) {
  return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

/// Calls `visit(name, pointer)` for each field, those of the bases first.
template <DescribedStruct T>
void for_each_field(auto visit) {
  using namespace boost::describe;
  boost::mp11::mp_for_each<describe_members<T, mod_public | mod_inherited>>(
      [&](auto field) { visit(wire_name(field.name), field.pointer); });
}

template <DescribedEnum Enum>
const std::vector<std::string_view>& names_of() {
  static const auto names = [] {
    std::vector<std::string_view> all;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
        [&](auto one) { all.push_back(wire_name(one.name)); });
    return all;
  }();
  return names;
}

/// Empty for a word that only a later server knows.
template <DescribedEnum Enum>
std::string_view to_string(Enum word) {
  const auto index = static_cast<std::size_t>(word);
  return index < names_of<Enum>().size() ? names_of<Enum>()[index] : "";
}

/// A word that it lacks equals none of its own.
template <DescribedEnum Enum>
Enum from_string(std::string_view word) {
  return static_cast<Enum>(std::ranges::find(names_of<Enum>(), word) - names_of<Enum>().begin());
}

// Whether a field is left out of what is written. Given a blank one: whether it may be absent.
// clang-format off
template <class T> bool is_left_out(const T& /*field*/) { return false; }
template <class T> bool is_left_out(const std::optional<T>& field) { return !field; }
template <class T> bool is_left_out(const IfAny<T>& field) { return field.empty(); }
inline bool is_left_out(Flag field) { return !field; }
// clang-format on

// Whether a blank struct's field has been given a default.
// clang-format off
template <class T> bool has_default(const T& /*field*/) { return false; }
template <std::int64_t min, std::int64_t max> bool has_default(Between<min, max> field) { return field != 0; }
inline bool has_default(int field) { return field != 0; }
inline bool has_default(const std::string& field) { return !field.empty(); }
// clang-format on

/// Into an open object.
template <DescribedStruct T>
JsonWriter& write_fields(JsonWriter& json, const T& object) {
  for_each_field<T>([&]<class Field, class Owner>(std::string_view name, Field Owner::*member) {
    if constexpr (Spread<Field>) {
      (object.*member).write_fields(json);
    } else if (!is_left_out(object.*member)) {
      json.field(name, object.*member);
    }
  });
  return json;
}

/// JsonWriter::value calls these.
template <DescribedStruct T>
void write_json(JsonWriter& json, const T& object) {
  json.begin_object();
  if constexpr (Typed<T>) json.field("type", T::type);
  write_fields(json, object).end_object();
}

void write_json(JsonWriter& json, DescribedEnum auto word) {
  json.value(to_string(word));
}

template <Typed T>
std::string message_text(const T& message, RequestId re = {}) {
  JsonWriter json;
  write_fields(json.begin_message(T::type).optional_field("re", re), message);
  return json.end_object().take();
}

template <Typed T>
std::string request_text(const T& request, RequestId id = {}) {
  JsonWriter json;
  write_fields(json.begin_message(T::type).optional_field("id", id), request);
  return json.end_object().take();
}

/// What a reader does with a field, or a word, that is not declared. The server refuses it, so that
/// no misspelling is ignored. A client ignores it, since the server may be a later one.
enum class Unknown : std::uint8_t { refused, ignored };

class WireReader {
 public:
  explicit WireReader(Unknown unknown) : unknown_(unknown) {}

  static void read(const JsonValue& json, bool& to) { to = json.boolean(); }
  static void read(const JsonValue& json, int& to) { to = json.integer<int>(); }
  static void read(const JsonValue& json, Count& to) { to = json.integer(0); }
  static void read(const JsonValue& json, double& to) { to = json.real(); }
  static void read(const JsonValue& json, std::string& to) { to = json.text(); }
  static void read(const JsonValue& json, JsonValue& to) { to = json; }

  template <class T>
    requires std::same_as<decltype(T::read(JsonValue())), T>
  static void read(const JsonValue& json, T& to) {
    to = T::read(json);
  }

  template <class T>
  void read(const JsonValue& json, std::optional<T>& to) const {
    if (!json.is_null()) read(json, to.emplace());
  }

  template <class T>
  void read(const JsonValue& json, std::vector<T>& to,
            std::size_t most = JsonValue::any_length) const {
    for (const JsonValue& item : json.items(most)) read(item, to.emplace_back());
  }

  template <std::size_t most, class T>
  void read(const JsonValue& json, AtMost<most, T>& to) const {
    read(json, to, most);
  }

  template <class T>
  void read(const JsonValue& json, std::array<T, 2>& to) const {
    const auto items = json.items(2);
    if (items.size() != 2) json.refuse("must have one entry for each seat");
    read(items[0], to[0]);
    read(items[1], to[1]);
  }

  template <class List>
  void read(const JsonValue& json, IfAny<List>& to) const {
    read(json, static_cast<List&>(to));
  }

  template <class T>
  void read(const JsonValue& json, Written<T>& to) const {
    read(json, static_cast<T&>(to));
  }

  template <DescribedEnum Enum>
  void read(const JsonValue& json, Enum& to) const {
    to = from_string<Enum>(json.text());
    if (unknown_ == Unknown::refused && to_string(to).empty()) refuse_word(json, names_of<Enum>());
  }

  /// Ends with the struct's own `check`, if it has one.
  template <DescribedStruct T>
  void read(const JsonValue& json, T& to) const {
    static const Layout layout = layout_of<T>();
    if (unknown_ == Unknown::refused && !layout.is_spread) json.allow_only(layout.names);
    for_each_field<T>([&]<class Field, class Owner>(std::string_view name, Field Owner::*member) {
      Field& field = to.*member;
      if constexpr (Spread<Field>) {
        field = Field::read_among(json, layout.names);
      } else if (const auto given = find(json, name, is_left_out(field) || has_default(field))) {
        read(*given, field);
      }
    });
    if constexpr (requires { to.check(json); }) to.check(json);
  }

 private:
  struct Layout {
    std::vector<std::string_view> names;
    bool is_spread = false;
  };

  template <class T>
  static Layout layout_of() {
    Layout layout;
    if constexpr (Typed<T>) layout.names = {"type", "id"};
    for_each_field<T>([&]<class Field, class Owner>(std::string_view name, Field Owner::*) {
      layout.names.push_back(name);
      layout.is_spread |= Spread<Field>;
    });
    return layout;
  }

  static std::optional<JsonValue> find(const JsonValue& object, std::string_view name,
                                       bool may_be_absent);
  [[noreturn]] static void refuse_word(const JsonValue& json,
                                       std::span<const std::string_view> words);

  Unknown unknown_;
};

/// Throws a JsonError or a Refusal that names the field at fault.
template <class T>
T read_as(const JsonValue& json, Unknown unknown = Unknown::ignored) {
  T value{};
  WireReader(unknown).read(json, value);
  return value;
}

/// Nothing if the message or event is of another type.
template <Typed T>
std::optional<T> read_if(const JsonValue& json, Unknown unknown = Unknown::ignored) {
  if (json["type"].text() != T::type) return {};
  return read_as<T>(json, unknown);
}

/// Nothing if it is of none of the variant's types. They are tried in order.
template <class Variant>
std::optional<Variant> read_one_of(const JsonValue& json, Unknown unknown = Unknown::ignored) {
  const std::string& type = json["type"].text();
  std::optional<Variant> found;
  boost::mp11::mp_for_each<boost::mp11::mp_transform<std::type_identity, Variant>>(
      [&]<class T>(std::type_identity<T>) {
        if (!found && type == T::type) found = read_as<T>(json, unknown);
      });
  return found;
}

}  // namespace dicehall
