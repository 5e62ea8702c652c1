#pragma once

#include <string_view>

namespace dicehall {

// Each takes any bytes, and says whether they led to some play. Only a fault makes one throw.

/// A request a line, from two players in turn. `$` stands for the latest table, and an empty line
/// lets a minute pass.
bool fuzz_requests(std::string_view bytes);
bool fuzz_properties(std::string_view bytes);
bool fuzz_log(std::string_view bytes);

}  // namespace dicehall
