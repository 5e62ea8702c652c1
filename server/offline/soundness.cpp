#include "server/offline/soundness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/hall/table/table.hpp"
#include "server/offline/replay.hpp"

namespace dicehall {

std::optional<std::string> fault_in(const StoredTable& stored,
                                    const std::vector<std::string>& updates) try {
  StoredTable with_ending = stored;
  if (stored.ended && !updates.empty()) with_ending.snapshot_update = updates.back();
  Table::restore(with_ending, {});
  replay_log("the log of table " + stored.id.to_string(),
             fmt::format("{}\n{}", stored.header, fmt::join(updates, "\n")));
  return {};
} catch (const std::runtime_error& error) {
  return error.what();
}

}  // namespace dicehall
