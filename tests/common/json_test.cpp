#include "common/text/text.hpp"
#include "protocol/requests.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

std::string refusal_of_request(const std::string& text) {
  return failure_of([&] { read_request(json(text)); });
}

TEST(JsonWriter, AgreesWithTheLibraryOnEveryAsciiCharacter) {
  for (int c = 0; c < 128; ++c) {
    const std::string text = "a" + std::string(1, static_cast<char>(c)) + "é";
    const auto parsed = JsonValue::parse(
        written([&](JsonWriter& out) { out.begin_object().field("text", text).end_object(); }));
    EXPECT_EQ(parsed["text"].text(), text);
  }
}

TEST(JsonWriter, EscapesACharacterAtAnyPlaceInALongText) {
  for (std::size_t at = 0; at < 70; ++at) {
    const std::string text = std::string(70, 'x').replace(at, 1, "\"");
    EXPECT_EQ(JsonValue::of(std::vector<std::string>{"", text}).texts().at(1), text);
  }
}

TEST(JsonWriter, WritesNestedValuesAsTheLibraryDoes) {
  const std::string text = written([](JsonWriter& out) {
    out.begin_message("x").field("n", INT64_MIN).field("b", false);
    out.field("lists", std::vector<std::vector<int>>{{}, {1, 2}});
    out.field("none", std::optional<int>()).optional_field("absent", std::optional<int>());
    out.field("long", std::string(5000, 'x')).key("o").begin_object().end_object().end_object();
  });
  EXPECT_EQ(JsonValue::parse(text).dump(), text);
  EXPECT_THAT(
      text,
      StartsWith(with_quotes(
          "{'type':'x','n':-9223372036854775808,'b':false,'lists':[[],[1,2]],'none':null,'long'")));
}

TEST(JsonValue, RefusesWhatIsNotStrictJson) {
  for (const std::string& text :
       {std::string(""), std::string("{"), std::string("{} x"), std::string("{}\0x", 4),
        std::string("[1e999]"), std::string("'\xFF'"), std::string("'\\ud800'")}) {
    const std::string failure = failure_of([&] { json(text); });
    EXPECT_THAT(failure, StartsWith("bad_json"));
    EXPECT_TRUE(is_plain_text(failure, 400)) << failure;
  }
}

TEST(JsonValue, RefusesARepeatedKeyAtAnyDepth) {
  EXPECT_THAT(failure_of([] { json("{'a':[{'b':1,'\\u0062':2}]}"); }),
              HasSubstr("\"b\" is repeated"));
}

TEST(JsonValue, AllowsSixteenLevelsAndNoMore) {
  const auto nested = [](std::size_t n) { return std::string(n, '[') + std::string(n, ']'); };
  EXPECT_EQ(json(nested(16)).dump(), nested(16));
  EXPECT_THAT(failure_of([&] { json(nested(17)); }), HasSubstr("nested over 16"));
}

TEST(JsonValue, ParsesAsFarAsAMemberWhereverItStands) {
  const auto through_b = [](const std::string& text) {
    return JsonValue::parse_through(with_quotes(text), "b").dump();
  };
  EXPECT_EQ(through_b("{'b':{'b':1,'c':2},'c':3}"), with_quotes("{'b':{'b':1,'c':2}}"));
  EXPECT_EQ(through_b("{'c':{'b':1,'c':2},'b':3}"), with_quotes("{'c':{'b':1,'c':2},'b':3}"));
}

TEST(JsonValue, NamesThePathOfAWrongValue) {
  EXPECT_EQ(failure_of([] { json("{'a':{'b':[1,'x']}}")["a"]["b"].integers(); }).substr(0, 43),
            "bad_request: `a.b[1]` must be a whole numbe");
}

TEST(JsonValue, RefusesNumbersThatAreNotWholeOrDoNotFit) {
  for (const char* number : {"1.5", "9223372036854775808", "1e30", "true", "'1'"}) {
    EXPECT_THAT(failure_of([&] { json(number).integer(); }), HasSubstr("whole number")) << number;
  }
}

TEST(Requests, NameTheFieldAtFault) {
  EXPECT_THAT(refusal_of_request("[]"), HasSubstr("must be an object"));
  EXPECT_THAT(refusal_of_request("{}"), HasSubstr("`type` is missing"));
  EXPECT_THAT(refusal_of_request("{'type':'dance'}"), HasSubstr("must be one of: act, hello"));
  EXPECT_THAT(refusal_of_request("{'type':'create','game':'slop','seat':2}"), HasSubstr("`seat`"));
  EXPECT_THAT(refusal_of_request("{'type':'create','game':'slop','seats':9}"),
              HasSubstr("`seats`"));
  EXPECT_THAT(refusal_of_request("{'type':'join','table':'AAAA-AAAA','since':-1}"),
              HasSubstr("`since`"));
  EXPECT_THAT(
      refusal_of_request("{'type':'act','table':'AAAA-AAAA','action':'roll','entropy':'a,b'}"),
      HasSubstr("`entropy`"));
  EXPECT_THAT(refusal_of_request("{'type':'act','table':'AAAA-AAAA','action':'roll','seal':'ab'}"),
              HasSubstr("`seal` must be a SHA-256"));
}

TEST(TableId, IsReadInAnyCaseAndDespiteLookAlikeLetters) {
  EXPECT_EQ(TableId::parse("k7qm2xwd")->to_string(), "K7QM-2XWD");
  EXPECT_EQ(TableId::parse("oIl0-zzzz")->to_string(), "0110-ZZZZ");
  for (const char* wrong : {"", "K7QM-2XW", "K7QM-2XWDD", "K7QM-2XWU"}) {
    EXPECT_FALSE(TableId::parse(wrong)) << wrong;
  }
}

TEST(Text, NamesMayUseAnyScriptButNoControlOrDirectionCharacters) {
  for (const char* name : {"Ada", "李小龍", "محمد", "🎲", "a b"})
    EXPECT_TRUE(is_plain_text(name, 4));
  for (const char* name :
       {"", "  ", "abcde", "a\n", "\x1b[2J", "a\xC2\x9B", "a\xE2\x80\x8F", "a\xFF"}) {
    EXPECT_FALSE(is_plain_text(name, 4)) << name;
  }
}

TEST(Text, PrintableRemovesEscapeSequencesAndCutsAtACharacter) {
  EXPECT_EQ(printable("a\x1b[1m\xFF"), "a\uFFFD[1m\uFFFD");
  EXPECT_EQ(printable("ééé", 2), "éé...");
}

}  // namespace
}  // namespace dicehall
