#include "server/store/sqlite/sqlite_store.hpp"

#include <filesystem>
#include <utility>

#include "server/store/sqlite/folds.hpp"
#include "server/store/sqlite/format.hpp"
#include "server/store/sqlite/identity.hpp"
#include "server/store/sqlite/sqlite_maintenance.hpp"
#include "server/store/sqlite/sqlite_queries.hpp"
#include "server/store/write_record.hpp"

namespace dicehall {
namespace {

using sqlite::Database;

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const std::string& file)
      : file_(file), database_(sqlite::open_known_format(file)) {
    database_.run_script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
        "PRAGMA journal_size_limit = 67108864; PRAGMA temp_store = MEMORY;"
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;");
    // A checkpoint holds up the next commit. Beyond this, fewer of them save little.
    database_.run_script("PRAGMA wal_autocheckpoint = 512");
    sqlite::upgrade(database_);
  }

  ~SqliteStore() override {
    if (has_identity_) sqlite::renew_identity(database_, file_, false);
  }

  std::optional<std::string_view> mark_if_copied(Time now) override {
    const auto sign = sqlite::sign_of_a_copy(database_, file_, now);
    may_be_a_copy_ = sign.has_value();
    has_identity_ = sqlite::renew_identity(database_, file_, may_be_a_copy_);
    return database_.integer("SELECT 1 FROM tables WHERE ended IS NULL") != 0 ? sign : std::nullopt;
  }

  Recovered recover() override {
    const bool has_lost_updates = !log_.load();
    // A database in memory has only the one connection.
    if (file_ != ":memory:")
      reader_.emplace(file_).run_script("SELECT count(*) FROM sqlite_schema");
    const bool are_all_stale = has_lost_updates || std::exchange(may_be_a_copy_, false) ||
                               database_.integer("SELECT from_backup FROM hall") != 0;
    const std::string listed = database_.texts("SELECT stale_dice FROM hall").at(0);
    Recovered recovered{.live_tables = queries_.unfinished_tables(),
                        .awaits_rekeying = are_all_stale || !listed.empty(),
                        .orders = queries_.orders(),
                        .services = services_if_sound(database_),
                        .may_have_lost_updates = has_lost_updates};
    stale_dice_.clear();
    for (StoredTable& table : recovered.live_tables) {
      table.needs_new_dice =
          are_all_stale || listed.find(table.id.to_string()) != std::string::npos;
      if (table.needs_new_dice) stale_dice_.insert(table.id);
    }
    return recovered;
  }

  Committed commit(const Work& work) override {
    Committed committed;
    try {
      committed.records = time_of([&] { write_all(work.records); });
      for (const auto& change : work.ownership) change();
      database_.run("COMMIT");
      log_.note_durable();
    } catch (const StoreError&) {
      log_.unload();
      database_.roll_back();
      throw;
    }
    for (const auto& job : work.maintenance)
      committed.operations.push_back(time_of([&] { run_alone(*job, maintenance()); }));
    for (const auto& query : work.queries)
      committed.operations.push_back(time_of([&] { run_alone(*query, queries()); }));
    committed.space = space();
    return committed;
  }

  /// Outside a transaction, so that each statement sees the folds of the tails that are gone.
  void read(Operation<Queries>& operation) override try {
    SqliteQueries queries(reader_ ? *reader_ : database_, log_);
    operation.run(queries);
  } catch (const StoreError& error) {
    operation.fail(error);
  }

  Queries& queries() override { return queries_; }
  Maintenance& maintenance() override { return maintenance_; }

 private:
  /// In a transaction of its own: one that has met a damaged page cannot write any more.
  template <class Side>
  void run_alone(Operation<Side>& operation, Side& side) {
    try {
      database_.run("BEGIN");
      operation.run(side);
      database_.run("COMMIT");
    } catch (const StoreError& error) {
      database_.roll_back();
      operation.fail(error);
    }
  }

  /// Measuring takes five system calls, and no disk fills in a few milliseconds.
  Space space() {
    if (const auto now = read_stopwatch(); max_bytes != 0 || now >= space_good_until_) {
      space_good_until_ = now + std::chrono::milliseconds(10);
      space_ = measure_space();
    }
    return space_;
  }

  Space measure_space() try {
    Space space;
    const std::int64_t reusable = database_.integer("PRAGMA freelist_count") * page_bytes_;
    std::error_code unknown;
    if (const auto disk = std::filesystem::space(file_, unknown); !unknown && disk.capacity != 0) {
      // Whatever is written goes through the write-ahead log, for which free pages are no use.
      const auto available = static_cast<std::int64_t>(disk.available);
      space = {available + std::min(reusable, 128 * available),
               static_cast<std::int64_t>(disk.capacity)};
      maintenance_.is_short_of_disk = available < 16 * megabyte;
    }
    if (max_bytes != 0)
      space.limit_to(max_bytes, database_.integer("PRAGMA page_count") * page_bytes_ - reusable);
    return space;
  } catch (const StoreError& /*which must not pass for a failure of the commit*/) {
    return space_;
  }

  void write_all(const std::vector<Record>& records) {
    const auto locked = log_.lock();
    if (!log_.is_loaded() && !log_.load())
      throw StoreDamage("some of the latest updates are on a damaged page");
    database_.run("BEGIN IMMEDIATE");
    for (const Record& record : records)
      std::visit([this](const auto& specific) { write(specific); }, record);
    log_.flush();
  }

  void write(const auto& kept_alike) { write_record(queries_, kept_alike); }

  void write(const record::NewTable& record) {
    database_.run("INSERT INTO tables (id, creator, key, header, lasting) VALUES (?,?,?,?,?)",
                  {record.table, record.creator, record.key, record.header, record.is_lasting});
    sqlite::note_mentions_in_header(database_, record.table, record.header);
  }

  void write(const record::Update& record) { log_.append(record); }

  void write(const record::Snapshot& record) {
    database_.run("UPDATE tables SET snapshot = ?, snapshot_seq = ? WHERE id = ?",
                  {record.text, record.seq, record.table});
    if (record.ended) {
      database_.run("UPDATE tables SET ended = ? WHERE id = ?", {*record.ended, record.table});
    }
    log_.fold(record.table);
  }

  /// Those that are set aside get their new dice if they are ever restored.
  void write(const record::Rekeyed&) {
    std::string still_stale;
    for (const TableId table : log_.tables_set_aside()) {
      if (stale_dice_.contains(table)) still_stale += table.to_string() + " ";
    }
    database_.run("UPDATE hall SET from_backup = 0, stale_dice = ?", {still_stale});
  }

  void write(const record::SetAside& record) { log_.set_aside(record.table); }

  void write(const record::GivenUp& record) {
    database_.run("UPDATE tables SET ended = ? WHERE id = ?", {record.ended, record.table});
    log_.give_up(record.table);
  }

  void write(const record::Listing& /*for_other_servers*/) {}
  void write(const record::Bulletin& /*for_other_servers*/) {}

  std::string file_;
  Database database_;
  std::optional<Database> reader_;
  std::int64_t page_bytes_ = database_.integer("PRAGMA page_size");
  Space space_;
  Microseconds space_good_until_{};
  bool may_be_a_copy_ = false;
  bool has_identity_ = false;
  UpdateLog log_{database_};
  std::set<TableId> stale_dice_;
  SqliteQueries queries_{database_, log_};
  SqliteMaintenance maintenance_{database_, log_};
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const std::string& file) {
  return std::make_unique<SqliteStore>(file);
}

}  // namespace dicehall
