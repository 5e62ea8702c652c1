#include "tools/replay/soundness.hpp"

#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/hall/table/restore.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall {
namespace {

Blocks log_of(const StoredTable& stored, const ReadUpdates& read) {
  return [&, given = std::optional<Seq>()]() mutable -> std::optional<std::string> {
    constexpr Seq updates_at_once = 1024;
    if (!given) {
      given = 0;
      return stored.first_line() + "\n";
    }
    const Seq after = *given;
    if (after >= stored.last_seq) return {};
    given = std::min(after + updates_at_once, stored.last_seq);
    return fmt::format("{}\n", fmt::join(read(after, *given), "\n"));
  };
}

}  // namespace

std::optional<std::string> fault_in(const StoredTable& stored, const ReadUpdates& read) {
  try {
    restore_activity(stored, {});
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  try {
    std::ostream nowhere(nullptr);
    replay_log("the log of table " + stored.id.to_string(), log_of(stored, read), Review::none,
               nowhere);
    return {};
  } catch (const StoreError&) {
    throw;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace dicehall
