#pragma once

#include "common/flags/process.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace dicehall {

/// An empty store: SQLite in memory, or else the database in DICEHALL_TEST_DATABASE, wiped.
inline std::unique_ptr<Store> open_test_store() {
  const auto url = environment("DICEHALL_TEST_DATABASE");
  if (!url) return open_sqlite_store(":memory:");
#ifdef DICEHALL_POSTGRES
  postgres::Database(*url).query("DROP SCHEMA IF EXISTS dicehall CASCADE");
  return std::make_unique<PostgresStore>(*url);
#else
  throw std::runtime_error("the tests were built without libpq");
#endif
}

}  // namespace dicehall
