#pragma once

#include <memory>
#include <string>

#include "server/store/store.hpp"

namespace dicehall {

/// Opens the store in `file`, which must exist and may be empty. ":memory:" makes a passing one.
/// A file of a newer format, or of another program, is refused untouched.
std::unique_ptr<Store> open_sqlite_store(const std::string& file);

}  // namespace dicehall
