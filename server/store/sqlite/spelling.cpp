#include "server/store/sqlite/spelling.hpp"

#include <array>
#include <string_view>

namespace dicehall::sqlite {
namespace {

struct Spelling {
  std::string_view postgres;
  std::string_view sqlite;
};

/// They are replaced as plain text, in this order.
constexpr std::array spellings{
    // A list is bound as a JSON array.
    Spelling{"= ANY ($", "IN (SELECT value FROM json_each WHERE json = $"},
    // A key stands in for a row's address. Given one of several columns, PostgreSQL could walk the
    // whole index.
    Spelling{"ctid = ANY (ARRAY(SELECT ctid FROM chat",
             "(table_id, number) = ANY (ARRAY(SELECT table_id, number FROM chat"},
    Spelling{"ctid = ANY (ARRAY(SELECT ctid FROM mentions",
             "(player, table_id, last) = ANY (ARRAY(SELECT player, table_id, last FROM mentions"},
    // PostgreSQL runs such a subquery once and first, whatever it believes of the tables' sizes.
    Spelling{"= ANY (ARRAY(", "IN (SELECT * FROM ("},
    Spelling{"$", "?"},
    Spelling{"strpos(", "instr("},
    Spelling{"greatest(", "max("},
    Spelling{" COLLATE \"default\"", ""},
    // With one writer, no row needs a lock.
    Spelling{" FOR UPDATE", ""},
    Spelling{" FOR NO KEY UPDATE", ""},
    Spelling{" FOR KEY SHARE", ""},
    Spelling{" SKIP LOCKED", ""},
};

}  // namespace

std::string respell(std::string sql) {
  for (const auto& [from, to] : spellings) {
    for (std::size_t at = 0; (at = sql.find(from, at)) != std::string::npos; at += to.size())
      sql.replace(at, from.size(), to);
  }
  return sql;
}

}  // namespace dicehall::sqlite
