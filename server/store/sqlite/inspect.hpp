#pragma once

#include "server/store/inspection.hpp"

namespace dicehall {

/// Works while a server is using the file. Throws StoreError if nothing in it can be reached.
void inspect_sqlite_store(const std::string& file, const Inspector& inspector);

}  // namespace dicehall
