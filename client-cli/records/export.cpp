#include <csignal>
#include <iostream>
#include <set>

#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/records/asking.hpp"
#include "client-cli/records/records.hpp"
#include "client-cli/session/partial_file.hpp"
#include "common/files/numbered_lines.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "kit/reports/progress_bar.hpp"

namespace dicehall::client {
namespace {

/// The unfinished ones are from before the history, so a game that ends meanwhile is not missed.
std::set<std::string> all_tables_of(Asking& asking) {
  std::set<std::string> tables;
  for (const TableId table : asking.session().own_tables().tables) tables.insert(table.to_string());
  for (const message::PastGame& game : asking.whole_history(""))
    tables.insert(game.table.to_string());
  return tables;
}

void prepare_folder(const std::filesystem::path& folder) {
  std::error_code error = make_directories(folder);
  if (!error && ::access(folder.c_str(), W_OK | X_OK) != 0)
    error.assign(errno, std::generic_category());
  if (error)
    throw BadInput(
        fmt::format("cannot save in {}: {}", in_quotes(folder.string()), error.message()));
}

/// Whether the file has the table's whole log, to the end of its game.
bool holds_finished_log(const std::filesystem::path& file, std::string_view table) try {
  constexpr std::size_t max_mebibytes = 1 << 20;
  NumberedLines lines(file.string(), file_blocks(file, max_mebibytes));
  const auto first = lines.next();
  if (!first) return false;
  const auto header = read_as<message::LogHeader>(JsonValue::parse(first->text));
  std::string last = first->text;
  std::uintmax_t bytes = last.size() + 1;
  std::int64_t updates = 0;
  for (; auto line = lines.next(); ++updates) {
    last = std::move(line->text);
    bytes += last.size() + 1;
  }
  return header.table.to_string() == table && header.updates == updates &&
         bytes == std::filesystem::file_size(file) &&
         read_as<message::Update>(JsonValue::parse(last)).status == Status::over;
} catch (const std::runtime_error&) {
  return false;
}

class Export {
 public:
  Export(Source source, std::filesystem::path folder)
      : source_(std::move(source)), folder_(std::move(folder)) {
    for (const int signal : {SIGINT, SIGTERM}) {
      loop_.on_signal(signal, [this] {
        is_cut_off_ = true;
        loop_.stop(EXIT_SUCCESS);
      });
    }
  }

  int run(const std::set<std::string>& tables) {
    std::size_t left = tables.size();
    for (auto table = tables.begin(); left != 0 && !is_cut_off_; ++table) {
      bar_.show(1 - static_cast<double>(left) / static_cast<double>(tables.size()));
      if (take(*table)) --left;
    }
    bar_.clear();
    std::cout << fmt::format("Logs in {}: {} saved, {} there already, {} expired, {} failed.\n",
                             printable(folder_.string()), saved_, kept_, expired_, failed_)
              << std::flush;
    if (left != 0) std::cerr << "Stopped with " << left << " to go. Run it again to go on.\n";
    return failed_ == 0 && left == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
  }

 private:
  /// False if it was interrupted.
  bool take(const std::string& table) {
    const std::filesystem::path name = folder_ / (table + ".jsonl");
    if (holds_finished_log(name, table)) {
      ++kept_;
      return true;
    }
    try {
      return fetch(table, name);
    } catch (const std::system_error& error) {
      count_failure(table, {error.what(), 200});
      return true;
    }
  }

  bool fetch(const std::string& table, const std::filesystem::path& name) {
    PartialFile file(name);
    const auto failure =
        await_download(download_log, loop_, source_, table,
                       {.line = [&](std::string_view text) { file.add(fmt::format("{}\n", text)); },
                        .waiting = [this](const std::string& reason) { tell_of_waiting(reason); }});
    if (is_cut_off_) return false;
    if (failure) {
      count_failure(table, *failure);
    } else {
      file.finish();
      ++saved_;
    }
    return true;
  }

  void tell_of_waiting(const std::string& reason) {
    bar_.clear();
    waiting_(reason);
  }

  void count_failure(const std::string& table, const DownloadFailure& failure) {
    const bool is_gone = failure.error && read_message<message::Error>(*failure.error).code ==
                                              ErrorCode::no_such_table;
    ++(is_gone ? expired_ : failed_);
    bar_.clear();
    std::cerr << table + ": " + (is_gone ? "the log has expired" : failure.reason) + "\n";
    // If the server does not answer at all, the rest would fail the same way.
    is_cut_off_ = failure.status == 0;
  }

  Loop loop_;
  Source source_;
  std::filesystem::path folder_;
  ProgressBar bar_;
  std::function<void(const std::string&)> waiting_ = notice_of_waiting();
  bool is_cut_off_ = false;
  std::int64_t saved_ = 0;
  std::int64_t kept_ = 0;
  std::int64_t expired_ = 0;
  std::int64_t failed_ = 0;
};

}  // namespace

int run_export(const Account& account, const std::filesystem::path& folder) {
  if (!account.has_token()) throw BadInput(account.no_token_text());
  prepare_folder(folder);
  std::optional<Asking> asking(account);
  const std::set<std::string> tables = all_tables_of(*asking);
  const Source source = asking->session().source();
  asking.reset();  // Nobody would answer its pings meanwhile.
  return Export(source, folder).run(tables);
}

}  // namespace dicehall::client
