#pragma once

#include "server/store/inspection.hpp"

namespace dicehall {

/// Throws StoreError unless the database holds a store.
void require_postgres_store(const std::string& url);

/// Works while servers are using the database. Throws StoreError if it cannot be reached.
void inspect_postgres_store(const std::string& url, const Inspector& inspector);

}  // namespace dicehall
