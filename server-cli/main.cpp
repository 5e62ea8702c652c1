#include "server-cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace dicehall;
  ServerSettings settings;
  return run_program(
      "dicehall-server", "Hosts dice games over WebSocket. With no command, it serves.", argc, argv,
      [&](CLI::App& program) {
        declare_serving(program, settings);
        declare_game_commands(program);
        declare_strategy_commands(program, settings);
        declare_offline_commands(program);
        declare_store_commands(program, settings);
        declare_admin_commands(program, settings.net);
        program.footer(
            "Examples:\n"
            "  dicehall-server --listen 0.0.0.0:7070 --data /var/lib/dicehall\n"
            "  dicehall-server --trusted-proxy 127.0.0.1 --public-url https://dice.example.org\n"
            "  dicehall-server new-game games/sevens.lua && dicehall-server --games games\n"
            "  dicehall-server slop examples/classroom.properties --auto\n"
            "  dicehall-server backup monday.sqlite3");
      });
}
