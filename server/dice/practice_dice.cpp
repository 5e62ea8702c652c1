#include "server/dice/practice_dice.hpp"

#include "protocol/wire.hpp"

namespace dicehall {

PracticeDice::PracticeDice(const Practice& practice)
    : scripts_(practice.scripts), used_(max_seats), random_(practice.seed.value_or(0)) {
  scripts_.resize(max_seats);
  for (int draw = 0; draw < practice.skip; ++draw) random_.next_die();
}

std::vector<int> PracticeDice::fall(Seat thrower, std::size_t count, int sides) {
  const std::vector<int>& script = scripts_.at(thrower.index);
  int& used = used_.at(thrower.index);
  std::vector<int> faces(count);
  for (int& face : faces)
    face = used < std::ssize(script) ? std::min(script.at(used++), sides) : random_.next_die(sides);
  return faces;
}

void PracticeDice::save(JsonWriter& json) const {
  json.begin_object().field("used", used_).field("seed", random_.seed());
  if (!cups_.empty()) json.field("cups", cups_);
  json.end_object();
}

void PracticeDice::restore(const JsonValue& saved) {
  used_ = saved["used"].integers();
  random_ = JavaRandom(saved["seed"].integer());
  if (const auto cups = saved.find("cups")) cups_ = read_as<Cups>(*cups);
}

std::int64_t seed_from(const Bytes32& random) {
  std::int64_t seed = 0;
  for (const std::uint8_t byte : std::span(random).first<6>()) seed = seed * 256 + byte;
  return seed;
}

}  // namespace dicehall
