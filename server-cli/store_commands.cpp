#include <iostream>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "kit/reports/progress_bar.hpp"
#include "server-cli/commands.hpp"
#include "server/store/postgres/inspect.hpp"
#include "server/store/postgres/migrate.hpp"
#include "server/store/sqlite/data_directory.hpp"
#include "server/store/sqlite/inspect.hpp"
#include "tools/replay/soundness.hpp"

namespace dicehall {
namespace {

void require_data_directory(const ServerSettings& settings) {
  if (settings.database.empty()) return;
  throw BadInput("with --database, back up with pg_dump, and run `rekey` after a restore");
}

int report_copy(const std::string& done, const CopyReport& report) {
  std::cout << done << '\n';
  if (!report.met_damage) return EXIT_SUCCESS;
  std::cout.flush();
  std::cerr << (report.lost.empty()
                    ? "The store is damaged, but the copy lacks nothing.\n"
                    : "The store is damaged. The copy has all that is sound, and lacks:\n");
  for (const std::string& line : report.lost) std::cerr << "  " << printable(line) << '\n';
  return EXIT_FAILURE;
}

void remind_of_what_is_back() {
  std::cerr
      << "A backup knows nothing of what came after it. Players deleted since then are back, with\n"
         "their names and addresses: run `admin delete` again for each `player_deleted` in the\n"
         "server's log. Later bans, mutes and renamings are undone, and so are sign-outs.\n";
}

void inspect_store(const ServerSettings& settings, const Inspector& inspector) {
  if (settings.database.empty()) {
    inspect_sqlite_store(existing_store(settings.data_directory), inspector);
    return;
  }
#ifdef DICEHALL_POSTGRES
  inspect_postgres_store(settings.database, inspector);
#else
  throw BadInput("--database: this server was built without libpq");
#endif
}

int check_store(const ServerSettings& settings) {
  const ProgressBar bar;
  std::int64_t sound = 0;
  std::int64_t faults = 0;
  const auto report = [&](const std::string& fault) {
    ++faults;
    bar.clear();
    std::cout << printable(fault) << std::endl;
  };
  inspect_store(settings, {report, [&](const StoredTable& table, const ReadUpdates& read) {
                             if (const auto fault = fault_in(table, read)) {
                               report(*fault);
                             } else if (++sound % 100 == 0) {
                               bar.show(fmt::format("{} tables", sound));
                             }
                           }});
  bar.clear();
  std::cout << fmt::format("{}: {} tables are sound; {} faults.\n", faults == 0 ? "OK" : "DAMAGED",
                           sound, faults);
  return faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#ifdef DICEHALL_POSTGRES
const std::string& required_database(const ServerSettings& settings) {
  if (settings.database.empty()) throw BadInput("--database is needed");
  return settings.database;
}

void declare_database_commands(CLI::App& program, const ServerSettings& settings) {
  CLI::App& migrate =
      *program.add_subcommand("migrate", "Move the store in --data into an empty --database");
  migrate.footer(
      "Examples:\n"
      "  dicehall-server --data dicehall-data --database postgres://dicehall@db/dicehall migrate");
  set_action(migrate, [&] {
    const std::string& url = required_database(settings);
    const auto file = existing_store(settings.data_directory);
    const DataDirectory directory(settings.data_directory);
    ProgressBar bar;
    migrate_to_postgres(file, url, [&](std::string_view kind, std::size_t rows, bool done) {
      const std::string count = std::to_string(rows) + " " + std::string(kind);
      done ? bar.clear() : bar.show(count);
      if (done) std::cout << count << '\n';
    });
    std::cout << "migrated; serve with --database from now on\n";
    return EXIT_SUCCESS;
  });

  set_action(
      *program.add_subcommand("rekey", "Give a --database restored from a backup new dice secrets"),
      [&] {
        require_postgres_store(required_database(settings));
        mark_as_restored(settings.database);
        std::cout << "every unfinished table gets new secrets at the next start" << std::endl;
        remind_of_what_is_back();
        return EXIT_SUCCESS;
      });
}
#endif

}  // namespace

void declare_store_commands(CLI::App& program, const ServerSettings& settings) {
  const auto file = std::make_shared<std::string>();

  set_action(*program.add_subcommand(
                 "check", "Report what is damaged in --data or --database, even while serving"),
             [&settings] { return check_store(settings); });

  CLI::App& backup =
      *program.add_subcommand("backup", "Copy the store in --data, even while serving");
  backup.add_option("file", *file, "Where to put the copy")->required();
  set_action(backup, [&settings, file] {
    require_data_directory(settings);
    const StoreCopy copy = back_up(settings.data_directory, *file);
    const std::string kept = copy.file == *file ? "" : "; " + *file + " is left as it was";
    return report_copy("backed up to " + copy.file.string() + kept, copy.report);
  });

  CLI::App& restore = *program.add_subcommand("restore", "Put a backup into an empty --data");
  restore.add_option("file", *file, "The backup")->required();
  set_action(restore, [&settings, file] {
    require_data_directory(settings);
    const StoreCopy copy = DataDirectory(settings.data_directory).restore(*file);
    const int status = report_copy("restored into " + settings.data_directory, copy.report);
    remind_of_what_is_back();
    return status;
  });

#ifdef DICEHALL_POSTGRES
  declare_database_commands(program, settings);
#endif
}

}  // namespace dicehall
