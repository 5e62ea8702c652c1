#pragma once

#include "server/store/inspection.hpp"

namespace dicehall {

/// Why a server could not restore the table, or its log would not replay; nothing if it is sound.
/// It lets the failures of `read` through.
std::optional<std::string> fault_in(const StoredTable& stored, const ReadUpdates& read);

}  // namespace dicehall
