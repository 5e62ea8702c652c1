#include <iostream>

#include "common/files/text_file.hpp"
#include "common/reports/progress_bar.hpp"
#include "server/app/commands.hpp"
#include "server/store/postgres/migrate.hpp"
#include "server/store/sqlite/data_directory.hpp"

namespace dicehall {
namespace {

void require_data_directory(const ServerSettings& settings) {
  if (settings.database.empty()) return;
  throw BadInput("with --database, back up with pg_dump, and run `rekey` after a restore");
}

#ifdef DICEHALL_POSTGRES
const std::string& required_database(const ServerSettings& settings) {
  if (settings.database.empty()) throw BadInput("--database is needed");
  return settings.database;
}

void declare_database_commands(const Command& program, const ServerSettings& settings) {
  const Command migrate =
      program.subcommand("migrate", "Move the store in --data into an empty --database");
  migrate.examples(
      "  dicehall-server --data dicehall-data --database postgres://dicehall@db/dicehall migrate");
  migrate.action([&] {
    const std::string& url = required_database(settings);
    const DataDirectory directory(settings.data_directory);
    ProgressBar bar;
    migrate_to_postgres(directory.existing_store(), url,
                        [&](std::string_view kind, std::size_t rows, bool done) {
                          const std::string count = std::to_string(rows) + " " + std::string(kind);
                          done ? bar.clear() : bar.show(count);
                          if (done) std::cout << count << '\n';
                        });
    std::cout << "migrated; serve with --database from now on\n";
    return EXIT_SUCCESS;
  });

  program.subcommand("rekey", "Give a --database restored from a backup new dice secrets")
      .action([&] {
        mark_as_restored(required_database(settings));
        std::cout << "every unfinished table gets new secrets at the next start\n";
        return EXIT_SUCCESS;
      });
}
#endif

}  // namespace

void declare_store_commands(const Command& program, const ServerSettings& settings) {
  const auto file = std::make_shared<std::string>();

  const Command backup =
      program.subcommand("backup", "Copy the store in --data, even while serving");
  backup.text("file", "FILE", *file, "Where to put the copy");
  backup.action([&settings, file] {
    require_data_directory(settings);
    back_up(settings.data_directory, *file);
    std::cout << "backed up to " << *file << '\n';
    return EXIT_SUCCESS;
  });

  const Command restore = program.subcommand("restore", "Put a backup into an empty --data");
  restore.text("file", "FILE", *file, "The backup");
  restore.action([&settings, file] {
    require_data_directory(settings);
    DataDirectory(settings.data_directory).restore(*file);
    std::cout << "restored into " << settings.data_directory << '\n';
    return EXIT_SUCCESS;
  });

#ifdef DICEHALL_POSTGRES
  declare_database_commands(program, settings);
#endif
}

}  // namespace dicehall
