#include "protocol/catalog.hpp"

#include <algorithm>

namespace dicehall {
namespace {

template <class T>
const T* named(const std::vector<T>& items, std::string_view name, auto name_of) {
  const auto found = std::ranges::find(items, name, name_of);
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

void message::SeatRange::check(const JsonValue& json) const {
  json["max"].integer(min, max_seats);
  json["default"].integer(min, max);
}

void message::GameDescription::check(const JsonValue& json) const {
  if (version < 1) json["version"].refuse("must be 1 or more");
  if (strategies.empty()) json["strategies"].refuse("needs one, to play for the clock");
}

bool has_format(const JsonValue& schema, std::string_view format) {
  const auto own = schema.find("format");
  return own && own->text() == format;
}

GameDescription::GameDescription(const JsonValue& entry, Unknown unknown)
    : message::GameDescription(read_as<message::GameDescription>(entry, unknown)), json(entry) {}

const GameDescription::Strategy* GameDescription::strategy(std::string_view wanted) const {
  return named(strategies, wanted, &Strategy::strategy);
}

const GameDescription::ActionKind* GameDescription::action(std::string_view wanted) const {
  return named(actions, wanted, &ActionKind::action);
}

const message::RowDescription* GameDescription::row(std::string_view wanted) const {
  return view ? named(view->rows, wanted, &message::RowDescription::row) : nullptr;
}

Catalog::Catalog(const JsonValue& message)
    : json(message), events(read_as<decltype(events)>(message["events"])) {
  for (const JsonValue& entry : message["games"].items()) games.emplace_back(entry);
}

const GameDescription* Catalog::find(std::string_view name) const {
  return named(games, name, &GameDescription::game);
}

}  // namespace dicehall
