#pragma once

#include <string_view>

namespace dicehall {

// Each takes any bytes, and says whether they led to some play. Only a fault makes one throw.

/// A request a line, from two players in turn. `$` stands for the latest table, and an empty line
/// lets a minute pass. A line that begins with `!` is an operator's, and in it `@` stands for a
/// player. One that begins with `?` is a JWT, or its claims.
bool fuzz_requests(std::string_view bytes);
/// What another node sends, as packets with a line of `--` between them.
bool fuzz_cluster(std::string_view bytes);
bool fuzz_properties(std::string_view bytes);
bool fuzz_log(std::string_view bytes);
/// A game in Lua, which is played for a few moves.
bool fuzz_script(std::string_view bytes);

/// Whether it is a PlainAct. Throws unless `read_request` then reads just the same.
bool is_read_plainly(std::string_view text);

}  // namespace dicehall
