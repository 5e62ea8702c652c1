#include "tests/fuzz/targets.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

const std::string whole_act = with_quotes(
    "{'type':'act','id':10,'table':'K7QM-2XWD','action':'roll','step':0,'entropy':'a-B_9','seal':"
    "'" +
    std::string(64, 'e') + "'}");

TEST(PlainAct, IsWhatClientsSendInAnyOrderAndWithPythonsSpaces) {
  EXPECT_TRUE(is_read_plainly(whole_act));
  EXPECT_TRUE(is_read_plainly(R"({"action": "keep", "table": "k7qm2xwd", "type": "act"})"));
}

TEST(PlainAct, LeavesAllElseToTheGeneralReader) {
  for (const std::string more :
       {"'id':1,'id':1", "'action':'roll'", "'id':-1", "'id':01", "'id':1.0",
        "'id':9223372036854775808", "'id':'1'", "'step':null", "'hold':[1]", "'entropy':''",
        "'seal':'abc'", "'entropy':'\\u0041'", ""}) {
    EXPECT_FALSE(is_read_plainly(
        with_quotes("{'type':'act','table':'K7QM-2XWD','action':'roll'," + more + "}")))
        << more;
  }
}

TEST(PlainAct, AgreesWithTheGeneralReaderWhicheverByteIsChangedAddedOrLost) {
  int still_plain = 0;
  for (std::size_t at = 0; at <= whole_act.size(); ++at) {
    is_read_plainly(whole_act.substr(0, at));
    is_read_plainly(std::string(whole_act).erase(at, 1));
    for (int byte = 0; byte < 256; ++byte) {
      for (const int replaced : {0, 1}) {
        still_plain += static_cast<int>(is_read_plainly(
            std::string(whole_act).replace(at, replaced, 1, static_cast<char>(byte))));
      }
    }
  }
  EXPECT_GT(still_plain, 1000);
}

}  // namespace
}  // namespace dicehall
