// The two commands for those who write games.

#include <fstream>
#include <iostream>

#include "common/containers/embedded.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "server-cli/commands.hpp"
#include "server/shelf/game_folder.hpp"
#include "tools/game_check/game_check.hpp"

namespace dicehall {

Embedded authors_files();

namespace {

void write_new(const std::filesystem::path& file, std::string_view text) {
  std::ofstream out(file);
  (out << text).flush();
  if (out) return;
  throw BadInput(fmt::format("cannot write {}: {}", printable(file.string()),
                             std::generic_category().message(errno)));
}

int new_game(std::filesystem::path file) {
  if (ascii_lowercase(file.extension().string()) != ".lua") file += ".lua";
  const std::string shown = printable(file.string());
  std::error_code unknown;
  if (std::filesystem::exists(file, unknown))
    throw BadInput(shown + " is there already, and is left as it is");
  const std::string_view source = authors_files().at("new_game.lua");
  try {
    load_game(file, source);
  } catch (const std::runtime_error& bad_name) {
    throw BadInput(bad_name.what());
  }
  const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
  std::filesystem::create_directories(folder, unknown);
  write_new(file, source);
  write_new(folder / "dicehall.d.lua", authors_files().at("dicehall.d.lua"));
  std::cout << fmt::format(
      "Wrote {0}, and types for your editor beside it.\n"
      "To play it:  dicehall-server --games {1} --listen 0.0.0.0:7070\n"
      "To check it: dicehall-server check-game {0}\n",
      shown, printable(folder.string()));
  return EXIT_SUCCESS;
}

}  // namespace

void declare_game_commands(CLI::App& program) {
  const auto file = std::make_shared<std::string>();
  CLI::App& write = *program.add_subcommand("new-game", "Write a small game to start from");
  write.add_option("file", *file, "Such as games/sevens.lua")->required();
  set_action(write, [file] { return new_game(*file); });

  const auto plan = std::make_shared<CheckPlan>();
  CLI::App& check =
      *program.add_subcommand("check-game", "Play a script at random, and tell what is wrong");
  check.add_option("file", *file, "A NAME.lua")->required();
  add_number(check, "--games", plan->games, "How many to play [those of three seconds]", 1,
             INT32_MAX);
  add_number(check, "--seed", plan->seed, "Play the game with this seed, or start from it", 1,
             INT32_MAX);
  set_action(check, [file, plan] {
    std::cout << check_game(load_game_file(*file), *plan);
    return EXIT_SUCCESS;
  });
}

}  // namespace dicehall
