#pragma once

#include "server/store/types.hpp"

namespace dicehall {

/// Why a server could not restore the table, or its log would not replay; nothing if it is sound.
std::optional<std::string> fault_in(const StoredTable& stored,
                                    const std::vector<std::string>& updates);

}  // namespace dicehall
