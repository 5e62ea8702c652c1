#include "common/text/csv.hpp"

#include "tests/support/support.hpp"

namespace dicehall {
namespace {

TEST(Csv, ANameThatASpreadsheetWouldConvertStaysText) {
  for (const std::string name : {"007",
                                 "42",
                                 "3/4",
                                 "1e5",
                                 "1E-5",
                                 "1,5",
                                 "50%",
                                 "$5",
                                 "5 €",
                                 "(5)",
                                 "12:30",
                                 "3 pm",
                                 "1-2",
                                 "Mar 3",
                                 "SEPT2",
                                 "1 January",
                                 "3. Mai",
                                 "１２",
                                 "1月2日",
                                 "TRUE",
                                 "false",
                                 "Wahr",
                                 "#N/A",
                                 "#DIV/0!",
                                 " 7 ",
                                 "-1",
                                 "2020-01-02T03:04:05",
                                 "Monday, May 4, 2020"}) {
    EXPECT_EQ(csv_name(name), "\"'" + name + '"');
  }
}

TEST(Csv, AnOrdinaryNameIsOnlyQuoted) {
  for (const std::string name :
       {"Ada", "Bot 1", "P1", "E4", "R2D2", "2Pac", "May", "Mark 2", "Julia1", "Zoë", "李 2",
        "Truest", "#1 fan", "House (simple) 2", "Ann ;-)", ""}) {
    EXPECT_EQ(csv_name(name), '"' + name + '"');
  }
  EXPECT_EQ(csv_name("Lee, \"Ann\""), R"("Lee, ""Ann""")");
}

TEST(Csv, NoTextRunsAsAFormulaThoughOnlyANameIsKeptFromBeingANumber) {
  for (const auto cell : {csv_cell, csv_name}) {
    for (const std::string formula : {"=A1", "+A1", "-A1", "@SUM(A1)", "  =A1"})
      EXPECT_EQ(cell(formula), "\"'" + formula + '"');
    EXPECT_EQ(cell("a;=A1;"), R"("a;'=A1;")");
  }
  EXPECT_EQ(csv_cell("2026-12-27T13:33:47Z"), R"("2026-12-27T13:33:47Z")");
}

}  // namespace
}  // namespace dicehall
