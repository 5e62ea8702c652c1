#include <iostream>

#include "server/app/commands.hpp"
#include "server/store/data_directory.hpp"

namespace dicehall {

void declare_store_commands(const Command& program, const ServerSettings& settings) {
  const auto file = std::make_shared<std::string>();

  const Command backup =
      program.subcommand("backup", "Copy the store in --data, even while serving");
  backup.text("file", "FILE", *file, "Where to put the copy");
  backup.action([&settings, file] {
    back_up(settings.data_directory, *file);
    std::cout << "backed up to " << *file << '\n';
    return EXIT_SUCCESS;
  });

  const Command restore = program.subcommand("restore", "Put a backup into an empty --data");
  restore.text("file", "FILE", *file, "The backup");
  restore.action([&settings, file] {
    DataDirectory(settings.data_directory).restore(*file);
    std::cout << "restored into " << settings.data_directory << '\n';
    return EXIT_SUCCESS;
  });
}

}  // namespace dicehall
