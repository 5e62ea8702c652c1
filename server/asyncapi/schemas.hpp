#pragma once

#include <boost/core/type_name.hpp>
#include <nlohmann/json.hpp>

#include "protocol/table_parts.hpp"
#include "server/asyncapi/comments.hpp"

namespace dicehall::asyncapi {

// It keeps its members in a map, so that a reference to one outlives the adding of another.
using Json = nlohmann::json;

inline constexpr std::string_view schemas_path = "#/components/schemas/";

inline Json reference_to(std::string_view name) {
  return {{"$ref", std::string(schemas_path).append(name)}};
}

/// Fits any member of a struct, so that those can be counted.
struct AnyMember {
  template <class T>
  operator T() const;
};

template <class T, class... Counted>
constexpr std::size_t count_members() {
  if constexpr (requires { T{Counted{}..., AnyMember{}}; })
    return count_members<T, Counted..., AnyMember>();
  return sizeof...(Counted);
}

template <class T>
constexpr void require_every_member_described() {
  using namespace boost::describe;
  static_assert(count_members<T>() == boost::mp11::mp_size<describe_bases<T, mod_public>>() +
                                          boost::mp11::mp_size<describe_members<T, mod_public>>(),
                "a member is missing from its struct's BOOST_DESCRIBE_STRUCT");
}

/// Derives JSON Schemas from the declarations of protocol/, as wire.hpp derives readers.
class Schemas {
 public:
  /// `named` has those of frame.json, and gets one for each struct and enum that is met.
  Schemas(Json& named, Comments comments) : named_(named), comments_(std::move(comments)) {}

  /// Gives its name.
  template <DescribedStruct T>
  std::string define() {
    require_every_member_described<T>();
    std::string name = name_of<T>();
    if (named_.contains(name)) return name;
    Json& object = begin_object(name, path_of<T>());
    if constexpr (Typed<T>) add(object, "type", constant(T::type), true);
    const T blank{};
    for_each_field<T>([&]<class Field, class Owner>(std::string_view key, Field Owner::*member) {
      require_every_member_described<Owner>();
      add_field(object, {path_of<Owner>(), key}, blank.*member);
    });
    return name;
  }

 private:
  struct Place {
    std::string owner;
    std::string_view key;
  };

  template <class T>
  static std::string path_of() {
    return boost::core::type_name<T>().substr(std::size("dicehall::") - 1);
  }

  template <class T>
  static std::string name_of() {
    const std::string path = path_of<T>();
    return path.substr(path.rfind(':') + 1) + (path.starts_with("request::") ? "Request"
                                               : path.starts_with("event::") ? "Event"
                                                                             : "");
  }

  template <class Field>
  void add_field(Json& object, const Place& place, const Field& blank) {
    Json schema = of(blank, place);
    if (has_default(blank)) schema["default"] = default_of(blank);
    describe(schema, place);
    add(object, place.key, std::move(schema), !is_left_out(blank) && !has_default(blank));
  }

  template <class Field>
  static Json default_of(const Field& blank) {
    if constexpr (std::is_convertible_v<Field, Count>) return static_cast<Count>(blank);
    if constexpr (std::is_same_v<Field, std::string>) return blank;
    return {};
  }

  // The games' descriptions add to these two.
  static void add_field(Json& object, const Place& /*place*/, const Action& /*blank*/);
  static void add_field(Json&, const Place&, const message::GameFields&) {}

  static Json of(bool /*blank*/, const Place&) { return reference_to("Boolean"); }
  static Json of(int /*blank*/, const Place&) { return reference_to("Integer"); }
  static Json of(Count /*blank*/, const Place&) { return reference_to("Count"); }
  static Json of(double /*blank*/, const Place&) { return {{"type", "number"}}; }
  static Json of(Flag /*blank*/, const Place&) { return reference_to("Boolean"); }
  static Json of(Integer /*blank*/, const Place&) { return reference_to("RequestId"); }
  static Json of(Seat /*blank*/, const Place&) { return reference_to("Seat"); }
  static Json of(const Members& /*blank*/, const Place&) { return reference_to("AnyObject"); }
  static Json of(TableId /*blank*/, const Place& place);
  static Json of(const std::string& /*blank*/, const Place& place);
  static Json of(const JsonValue& /*blank*/, const Place& place);

  template <std::int64_t min, std::int64_t max>
  static Json of(Between<min, max> /*blank*/, const Place&) {
    return whole_number(min, max);
  }

  template <class T>
  Json of(const std::optional<T>& /*blank*/, const Place& place) {
    return of(T{}, place);
  }

  template <class T>
  Json of(const OrNull<T>& /*blank*/, const Place& place) {
    return or_null(of(T{}, place));
  }

  template <class T>
  Json of(const Written<T>& /*blank*/, const Place& place) {
    return of(T{}, place);
  }

  template <class List>
  Json of(const IfAny<List>& /*blank*/, const Place& place) {
    return of(List{}, place);
  }

  template <class T>
  Json of(const std::vector<T>& /*blank*/, const Place& place) {
    return list_of(item(T{}, place), {}, {});
  }

  template <std::size_t most, class T>
  Json of(const AtMost<most, T>& /*blank*/, const Place& place) {
    return list_of(item(T{}, place), {}, most);
  }

  template <class T, std::size_t length>
  Json of(const std::array<T, length>& /*blank*/, const Place& place) {
    return list_of(item(T{}, place), length, length);
  }

  template <class T>
    requires requires { T::schema; }
  Json of(const T& /*blank*/, const Place&) {
    named_[name_of<T>()] = Json::parse(T::schema);
    return reference_to(name_of<T>());
  }

  template <DescribedEnum Enum>
  Json of(Enum /*blank*/, const Place&) {
    return define_words(name_of<Enum>(), names_of<Enum>());
  }

  template <DescribedStruct T>
  Json of(const T& /*blank*/, const Place&) {
    return reference_to(define<T>());
  }

  /// In a list, what is absent is null.
  template <class T>
  Json item(const T& blank, const Place& place) {
    return is_left_out(blank) ? or_null(of(blank, place)) : of(blank, place);
  }

  Json& begin_object(const std::string& name, const std::string& path);
  Json define_words(const std::string& name, const std::vector<std::string_view>& words);
  void describe(Json& schema, const Place& place) const;
  void describe(Json& schema, const std::string& path) const;
  static void add(Json& object, std::string_view key, Json schema, bool is_required);
  static Json constant(std::string_view text);
  static Json whole_number(std::int64_t min, std::int64_t max);
  static Json or_null(Json schema);
  static Json list_of(Json item, std::optional<std::size_t> least, std::optional<std::size_t> most);

  Json& named_;
  Comments comments_;
};

}  // namespace dicehall::asyncapi
