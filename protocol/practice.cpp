#include "protocol/practice.hpp"

#include "protocol/seat.hpp"

namespace dicehall {

Practice Practice::read(const JsonValue& json) {
  json.allow_only({"dice", "seed", "skip"});
  Practice practice;
  if (const auto seed = json.find("seed")) practice.seed = seed->integer();
  if (const auto skip = json.find("skip")) practice.skip = skip->integer<int>(0, 1000);
  if (const auto dice = json.find("dice")) {
    const auto items = dice->items();
    const bool one_bare_list = !items.empty() && !items.front().is_array();
    for (const JsonValue& script : one_bare_list ? std::vector{*dice} : dice->items(max_seats)) {
      script.items(max_script_length);
      practice.scripts.push_back(script.integers());
    }
  }
  return practice;
}

void Practice::write(JsonWriter& json) const {
  json.begin_object().field("dice", scripts).optional_field("seed", seed);
  json.field("skip", skip).end_object();
}

}  // namespace dicehall
