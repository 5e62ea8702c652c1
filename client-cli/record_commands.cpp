#include "client-cli/record_commands.hpp"

#include "client-cli/records/records.hpp"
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

void declare_formats(const Command& command, const std::shared_ptr<Wanted>& wanted,
                     const Account& account, RecordCommand run) {
  command.flag("--json", wanted->json, "Print it as JSON");
  command.flag("--csv", wanted->csv, "Print it as CSV");
  command.action([wanted, &account, run] {
    if (wanted->json && wanted->csv) throw BadInput("give --json or --csv, not both");
    const Format format = wanted->json ? Format::json : wanted->csv ? Format::csv : Format::text;
    return run(account, wanted->subject, format);
  });
}

}  // namespace

void declare_record_commands(const Command& program, Account& account) {
  const Command leaders = program.subcommand("leaderboard", "Show the best-rated players");
  const auto rated = std::make_shared<Wanted>(Wanted{std::string(default_game)});
  leaders.text("game", "", rated->subject, "Of which game");
  declare_formats(leaders, rated, account, run_leaderboard);

  const Command history = program.subcommand("history", "Show your finished games");
  const auto played = std::make_shared<Wanted>();
  history.text("game", "", played->subject, "Only this game");
  declare_formats(history, played, account, run_history);

  const Command stats = program.subcommand("stats", "Show the statistics of a table's game");
  const auto table = std::make_shared<Wanted>();
  stats.option("table", "TABLE", "Its id or its link", [table, &account](const std::string& text) {
    const auto id = TableId::parse(account.follow(text));
    if (!id) throw BadInput("is not a table's id, such as K7QM-2XWD");
    table->subject = id->to_string();
  });
  declare_formats(stats, table, account, run_statistics);

  const Command save = program.subcommand("export", "Save the logs of all your games");
  const auto folder = std::make_shared<std::string>();
  save.text("folder", "DIR", *folder, "Where to; it is made if need be");
  save.action([folder, &account] { return run_export(account, *folder); });
}

}  // namespace dicehall::client
