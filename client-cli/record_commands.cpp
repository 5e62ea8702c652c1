#include "client-cli/records/records.hpp"
#include "client-cli/subcommands.hpp"
#include "common/files/text_file.hpp"
#include "protocol/requests.hpp"
#include "protocol/table_id.hpp"

namespace dicehall::client {
namespace {

struct Wanted {
  std::string subject;
  bool json = false;
  bool csv = false;
};

using RecordCommand = int (*)(const Account&, const std::string& subject, Format);

void declare_formats(CLI::App& command, const std::shared_ptr<Wanted>& wanted,
                     const Account& account, RecordCommand run) {
  command.add_flag("--json", wanted->json, "Print it as JSON");
  command.add_flag("--csv", wanted->csv, "Print it as CSV");
  set_action(command, [wanted, &account, run] {
    if (wanted->json && wanted->csv) throw BadInput("give --json or --csv, not both");
    const Format format = wanted->json ? Format::json : wanted->csv ? Format::csv : Format::text;
    return run(account, wanted->subject, format);
  });
}

}  // namespace

void declare_record_commands(CLI::App& program, Account& account) {
  CLI::App& leaders = *program.add_subcommand("leaderboard", "Show the best-rated players");
  const auto rated = std::make_shared<Wanted>(Wanted{std::string(default_game)});
  leaders.add_option("game", rated->subject, "Of which game")->capture_default_str();
  declare_formats(leaders, rated, account, run_leaderboard);

  CLI::App& history = *program.add_subcommand("history", "Show your finished games");
  const auto played = std::make_shared<Wanted>();
  history.add_option("game", played->subject, "Only this game");
  declare_formats(history, played, account, run_history);

  CLI::App& stats = *program.add_subcommand("stats", "Show the statistics of a table's game");
  const auto table = std::make_shared<Wanted>();
  add_parsed(stats, "table", "Its id or its link", [table, &account](const std::string& text) {
    const auto id = TableId::parse(account.follow(text));
    if (!id) throw BadInput("is not a table's id, such as K7QM-2XWD");
    table->subject = id->to_string();
  })->required();
  declare_formats(stats, table, account, run_statistics);

  CLI::App& save = *program.add_subcommand("export", "Save the logs of all your games");
  const auto folder = std::make_shared<std::string>();
  save.add_option("folder", *folder, "Where to; it is made if need be")->required();
  set_action(save, [folder, &account] { return run_export(account, *folder); });
}

}  // namespace dicehall::client
