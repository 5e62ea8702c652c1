#include "tools/property_files/game_file.hpp"

#include <limits>

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "kit/proofs/proof.hpp"
#include "tools/property_files/warnings.hpp"

namespace dicehall {
namespace {

enum class Slope : std::uint8_t { down, up };

std::vector<GameFile::Path> read_paths(const Properties& properties, const std::string& kind,
                                       Slope slope) {
  const std::string count_key = kind + ".count";
  const auto count = properties.integer(count_key, 0, 100);
  if (!count && properties.text(kind + ".0")) {
    properties.refuse(kind + ".0",
                      fmt::format("{} is missing, so this would be ignored", count_key));
  }
  std::vector<GameFile::Path> paths;
  for (int n = 0; n < count.value_or(0); ++n) {
    const std::string key = fmt::format("{}.{}", kind, n);
    const std::vector<int> ends = properties.integers(key, 1, 100);
    if (ends.size() < 2) continue;
    if (slope == Slope::down && ends[0] <= ends[1]) {
      properties.refuse(key, "a snake's head must be above its tail");
    }
    if (slope == Slope::up && ends[0] >= ends[1]) {
      properties.refuse(key, "a ladder's foot must be below its top");
    }
    paths.push_back({ends[0], ends[1], properties.place_of(key)});
  }
  return paths;
}

std::vector<std::vector<int>> read_scripts(const Properties& properties, std::size_t players) {
  std::vector<std::string> keys;
  for (std::size_t n = 0; n < players; ++n) {
    keys.push_back(fmt::format("die_values.{}", n));
    if (!properties.text(keys.back())) return {};
  }
  std::vector<std::vector<int>> scripts;
  scripts.reserve(players);
  for (const std::string& key : keys) scripts.push_back(properties.integers(key, 1, die_faces));
  return scripts;
}

[[noreturn]] void refuse_without_players(const Properties& properties) {
  for (const std::string& key : properties.keys()) {
    if (is_misencoded(key)) properties.refuse(key, save_as_utf8);
  }
  properties.refuse("players.count", "it is missing; a game needs 2 to 8 players");
}

}  // namespace

GameFile GameFile::read(const Properties& properties) {
  using Limits = std::numeric_limits<std::int64_t>;
  const auto players = properties.integer("players.count", 2, max_seats);
  if (!players) refuse_without_players(properties);

  GameFile game;
  game.snakes = read_paths(properties, "snakes", Slope::down);
  game.ladders = read_paths(properties, "ladders", Slope::up);
  for (int n = 0; n < *players; ++n) {
    game.is_auto.push_back(properties.boolean(fmt::format("players.{}.isAuto", n)).value_or(false));
  }
  game.autorun = properties.boolean("autorun").value_or(false);
  game.dice = static_cast<int>(properties.integer("dice.count", 1, 10).value_or(1));
  game.practice.scripts = read_scripts(properties, game.is_auto.size());
  game.practice.seed = properties.integer("seed", Limits::min(), Limits::max());
  // The original game spends one random number on each snake before play.
  game.practice.skip = static_cast<int>(game.snakes.size());
  game.warnings = warnings_about(properties);
  return game;
}

std::string GameFile::board() const {
  JsonWriter json;
  return json.begin_object().field("snakes", snakes).field("ladders", ladders).end_object().take();
}

GameFile GameFile::load(const std::filesystem::path& file) {
  return read(load_properties(file));
}

Properties load_properties(const std::filesystem::path& file) {
  return {printable(file.string()), read_file(file, 1)};
}

}  // namespace dicehall
