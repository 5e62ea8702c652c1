#include "server/store/postgres/updates.hpp"

#include "server/store/fold.hpp"
#include "server/store/packing.hpp"

namespace dicehall::postgres {

std::vector<std::string> updates_of(Database& database, TableId id, Seq after, Seq last) {
  // One statement, since another node may be folding them.
  auto rows = database.query(
      "SELECT first, NULL, packed FROM dicehall.folds"
      "  WHERE table_id = $1 AND last > $2 AND last < $3::bigint + $4 AND first <= $3"
      " UNION ALL SELECT seq, body, NULL FROM dicehall.updates"
      "  WHERE table_id = $1 AND seq > $2 AND seq <= $3 ORDER BY 1",
      {id.number, after, last, Fold::max_updates});
  UpdateRange range(after, last);
  while (rows.next())
    range.add(rows.integer(0), rows.is_null(1) ? unpack(rows.bytes(2)) : rows.text(1));
  return range.take();
}

}  // namespace dicehall::postgres
