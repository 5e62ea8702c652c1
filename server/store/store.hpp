#pragma once

#include <algorithm>
#include <functional>

#include "server/store/maintenance.hpp"
#include "server/store/queries.hpp"
#include "server/store/records.hpp"

namespace dicehall {

/// One use of a store's Queries or Maintenance, which keeps its own result.
template <class Side>
struct Operation {
  virtual ~Operation() = default;
  virtual void run(Side& side) = 0;

  /// For the store, once it has undone it.
  void fail(const StoreError& error) {
    failure = error.what();
    met_damage = dynamic_cast<const StoreDamage*>(&error) != nullptr;
  }

  std::optional<std::string> failure;
  bool met_damage = false;
};

template <class Side>
using Operations = std::vector<std::shared_ptr<Operation<Side>>>;

/// A query for `Store::read`.
struct Read {
  std::shared_ptr<Operation<Queries>> query;
  /// To be called afterwards, on the thread that asked.
  std::function<void(Microseconds took)> done;
};

/// What one commit does, in this order.
struct Work {
  std::vector<Record> records;
  /// How a node finds out and changes who owns what. It stands or falls with the records.
  std::vector<std::function<void()>> ownership;
  Operations<Maintenance> maintenance;
  Operations<Queries> queries;

  bool is_empty() const {
    return records.empty() && ownership.empty() && maintenance.empty() && queries.empty();
  }
};

/// The room on a store's disk, or under its limit. What it can use again counts as free.
struct Space {
  std::int64_t free_bytes = INT64_MAX;
  std::int64_t all_bytes = INT64_MAX;

  void limit_to(std::int64_t max_bytes, std::int64_t used_bytes) {
    free_bytes = std::min(free_bytes, max_bytes - used_bytes);
    all_bytes = std::min(all_bytes, max_bytes);
  }
};

/// What a store measured in a commit.
struct Committed {
  Microseconds records{};                ///< Without the sync of the disk, which any commit has.
  std::vector<Microseconds> operations;  ///< In the order of the Work.
  Space space;
};

/// The durable side of the hall. One thread uses it at a time, but for `read`.
class Store {
 public:
  virtual ~Store() = default;

  /// Call it before a server's first `recover`. A store that may have been put back from a copy
  /// holds secrets that players have seen, so its tables get new dice. Gives what looks wrong.
  virtual std::optional<std::string_view> mark_if_copied(Time /*now*/) { return {}; }
  /// Throws StoreError.
  virtual Recovered recover() = 0;
  /// Makes the records and the ownership durable, or throws StoreError and makes none; the work can
  /// then be tried again. Each operation sees the records, and one that fails does so alone.
  virtual Committed commit(const Work& work) = 0;
  /// For a second thread, once the store has recovered. It sees every commit that has ended, and
  /// holds up none.
  virtual void read(Operation<Queries>& operation) = 0;

  virtual Queries& queries() = 0;
  virtual Maintenance& maintenance() = 0;

  /// It has no more room than this, whatever its disk has. Zero is no limit.
  std::int64_t max_bytes = 0;
};

}  // namespace dicehall
