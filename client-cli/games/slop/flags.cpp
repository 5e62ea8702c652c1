#include <iostream>

#include <fmt/format.h>

#include "client-cli/play_flags.hpp"
#include "common/containers/registered.hpp"
#include "common/files/text_file.hpp"
#include "tools/property_files/game_file.hpp"

namespace dicehall::client::slop {
namespace {

void set_up_from(const GameFile& file, NewTable& table) {
  std::cerr << file.warnings;
  for (const bool is_auto : file.is_auto)
    table.lineup.emplace_back(is_auto || file.autorun ? std::optional("simple") : std::nullopt);
  const auto seed = table.practice.seed;
  table.practice = file.practice;
  if (seed) table.practice.seed = seed;

  table.options["board"] = {file.board(), "--properties"};
  table.options.insert({"dice", {std::to_string(file.dice), "--properties"}});
  for (const auto* paths : {&file.snakes, &file.ladders}) {
    for (std::size_t i = 0; i < paths->size(); ++i) {
      const auto field =
          fmt::format("`options.board.{}[{}]` ", paths == &file.snakes ? "snakes" : "ladders", i);
      table.places[field] = (*paths)[i].place + ": the board ";
    }
  }
}

GameFlags::Apply declare_flags(CLI::App& play) {
  const auto classic = std::make_shared<bool>();
  const auto file = std::make_shared<std::string>();
  play.add_flag("--classic", *classic, "No shield, knockback or toggle");
  play.add_option("--properties", *file, "Take the board, dice and players from a file")
      ->type_name("FILE");
  return [=](NewTable& table) {
    if (*classic) {
      for (const char* rule : {"shield", "knockback", "toggle"})
        table.options.insert({rule, {"no", "--classic"}});
    }
    if (file->empty()) return;
    if (table.game != "slop" || !table.bots.empty() || table.seats)
      throw BadInput("--properties is for slop, and the file itself sets the seats and the bots");
    set_up_from(GameFile::load(*file), table);
  };
}

const Registered<GameFlags> flags("slop", {declare_flags});

}  // namespace

}  // namespace dicehall::client::slop
