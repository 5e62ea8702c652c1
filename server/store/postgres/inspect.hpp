#pragma once

#include "server/store/inspection.hpp"

namespace dicehall {

/// Works while servers are using the database. Throws StoreError if it cannot be reached.
void inspect_postgres_store(const std::string& url, const Inspector& inspector);

}  // namespace dicehall
