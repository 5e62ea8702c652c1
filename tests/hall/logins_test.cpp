// Players whom the operator's site signs in. end-to-end/test_logins.py has the forged tokens.

#include <fmt/format.h>

#include "tests/support/site.hpp"
#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

class Logins : public TwoPlayers {
 protected:
  Logins() {
    settings.login_site = test_site();
    restart_and_return();
  }

  std::int64_t in(Duration time) const { return unix_ms(now + time) / 1000; }
  JsonValue greet(const Client& client, const std::string& claims) {
    return ask(client, "{'type':'hello','jwt':'" + jwt_with(claims) + "'}");
  }
  JsonValue welcome(const std::string& name = "Ada", Duration life = 5min) {
    latest = connect();
    JsonValue answer = greet(latest, fmt::format("'sub':'7','name':'{}','exp':{}", name, in(life)));
    if (answer.find("token")) latest.token = answer["token"].text();
    return answer;
  }
  std::string order(const std::string& type, const std::string& fields) {
    return outcome(connect_operator(), "{'type':'" + type + "'," + fields + "}");
  }
  static std::string about(const JsonValue& player, const std::string& key = "who") {
    return "'" + key + "':'" + player["player"].text() + "'";
  }

  Client latest;
};

TEST_F(Logins, TheSameSubjectIsTheSamePlayerWithATokenForEachDevice) {
  const JsonValue first = welcome();
  const Client phone = latest;
  create(phone);
  restart();
  const JsonValue second = welcome();
  EXPECT_EQ(second["player"], first["player"]);
  EXPECT_THAT(second["tables"].texts(), ElementsAre(table));
  EXPECT_EQ(outcome_of_token(phone), "welcome");
  const std::string other = fmt::format("'sub':'8','name':'Ada','exp':{}", in(1h));
  EXPECT_NE(greet(connect(), other)["player"], first["player"]);
}

TEST_F(Logins, TwoFirstHellosAtOnceMakeOnePlayer) {
  const std::array tabs{connect(), connect()};
  const std::string jwt = jwt_with(fmt::format("'sub':'7','name':'Ada','exp':{}", in(1h)));
  for (const Client& tab : tabs) post(tab, "{'type':'hello','jwt':'" + jwt + "'}");
  settle();
  EXPECT_EQ(heard(tabs[0]).at(0)["player"], heard(tabs[1]).at(0)["player"]);
}

TEST_F(Logins, ATokenLastsADayOrAsLongAsItsJwt) {
  EXPECT_EQ(welcome()["login_until"].integer(), unix_ms(now + 24h));
  const Client brief = latest;
  welcome("Ada", days(3));
  leap(24h - 1s);
  EXPECT_EQ(outcome_of_token(brief), "welcome");
  leap(1s);
  EXPECT_EQ(outcome_of_token(brief), "login_required");
  EXPECT_EQ(outcome_of_token(latest), "welcome");
  leap(days(2));
  restart();
  EXPECT_EQ(outcome_of_token(latest), "login_required");
  EXPECT_EQ(outcome_of_token(ann), "welcome");
}

TEST_F(Logins, EachBadClaimIsNamed) {
  settings.login_site.issuer = "site";
  settings.login_site.audience = "dice";
  restart();
  const std::string soon = fmt::format("'exp':{},", in(1s));
  const std::string ours = soon + "'iss':'site','aud':['shop','dice'],";
  const std::string ada = "'sub':'7','name':'Ada'";
  const std::vector<std::pair<std::string, std::string>> cases{
      {ada, "`exp` is missing"},
      {"'exp':'never'," + ada, "`exp` must be"},
      {fmt::format("'exp':{},", in(0s)) + ada, "has expired"},
      {fmt::format("'exp':{}000,", in(1h)) + ada, "seconds since 1970"},
      {fmt::format("'nbf':{},", in(1min)) + ours + ada, "not yet valid"},
      {soon + "'aud':'dice'," + ada, "`iss` is missing"},
      {soon + "'iss':'other','aud':'dice'," + ada, "`iss` is not"},
      {soon + "'iss':'site','aud':['shop']," + ada, "`aud` is not"},
      {ours + "'name':'Ada'", "`sub` is missing"},
      {ours + "'sub':'','name':'Ada'", "`sub` must be"},
      {ours + "'sub':7,'name':'Ada'", "`sub` must be"},
      {ours + "'sub':'7'", "`name` is missing"}};
  for (const auto& [claims, cause] : cases) {
    const JsonValue refusal = greet(connect(), claims);
    EXPECT_EQ(refusal["code"].text(), "bad_jwt");
    EXPECT_THAT(refusal["message"].text(), HasSubstr(cause));
  }
  EXPECT_EQ(greet(connect(), fmt::format("'nbf':{},", in(5s)) + ours + ada)["name"].text(), "Ada");
}

TEST_F(Logins, TheNameIsTheSitesAndCannotBeChangedHere) {
  EXPECT_EQ(welcome("Maximiliane von Hohenzollern-Sigmaringen")["name"].text(),
            "Maximiliane von Hohenzollern-Sig");
  const Client phone = latest;
  for (const char* request :
       {"{'type':'rename','name':'Eve'}", "{'type':'link'}", "{'type':'recovery_key'}"})
    EXPECT_EQ(outcome(phone, request), "illegal_action");
  EXPECT_EQ(welcome("Ada\\u202e")["name"].text(), "Ada");
  EXPECT_EQ(heard(phone).at(0)["name"].text(), "Ada");
}

TEST_F(Logins, AnUnfitNameLocksNobodyOutAndIsNotShown) {
  EXPECT_THAT(welcome("admin")["name"].text(), testing::MatchesRegex("Player ...."));
  EXPECT_EQ(welcome("Ada\\tLovelace ")["name"].text(), "Ada Lovelace");
  EXPECT_EQ(welcome("The Operator")["name"].text(), "Ada Lovelace");
}

TEST_F(Logins, ANewKeyEndsEveryLogin) {
  welcome("Ada", days(3650));
  settings.login_site.key += "!";
  restart();
  EXPECT_EQ(outcome_of_token(latest), "login_required");
}

TEST_F(Logins, TheSiteCanSayWhoIsABot) {
  const std::string ada = fmt::format("'sub':'7','name':'Ada','exp':{}", in(1h));
  EXPECT_TRUE(
      ask(connect(), "{'type':'hello','bot':true,'jwt':'" + jwt_with(ada) + "'}")["bot"].boolean());
  EXPECT_TRUE(greet(connect(), ada)["bot"].boolean());
  EXPECT_FALSE(greet(connect(), ada + ",'bot':false")["bot"].boolean());
}

TEST_F(Logins, TheOperatorsNameStandsUntilTheSitesChangesAndAMuteStopsThat) {
  const JsonValue player = welcome("Rude");
  order("rename", about(player, "player") + ",'name':'Polite'");
  EXPECT_EQ(welcome("Rude")["name"].text(), "Polite");
  order("mute", about(player));
  EXPECT_EQ(welcome("Ruder")["name"].text(), "Polite");
  order("unmute", about(player));
  EXPECT_EQ(welcome("Ruder")["name"].text(), "Ruder");
}

TEST_F(Logins, SigningOthersOutKeepsTheLogin) {
  const JsonValue first = welcome();
  const Client lost = latest;
  welcome();
  ask(latest, "{'type':'sign_out_others'}");
  EXPECT_EQ(outcome_of_token(lost), "bad_token");
  EXPECT_EQ(welcome()["player"], first["player"]);
}

TEST_F(Logins, OnlyTheLatestTokensAreKept) {
  welcome();
  const Client first = latest;
  for (int more = 0; more < credential::max_login_tokens; ++more) {
    if (more + 1 == credential::max_login_tokens) {
      EXPECT_EQ(outcome_of_token(first), "welcome");
    }
    advance(1s);
    welcome();
  }
  EXPECT_EQ(outcome_of_token(first), "bad_token");
}

TEST_F(Logins, ABanOutlastsExpiryWhichTakesAnyOtherWithNothingToLose) {
  settings.forget_after = days(90);
  restart();
  const JsonValue first = welcome();
  drop(latest);
  leap(days(31));
  const JsonValue second = welcome();
  EXPECT_NE(second["player"], first["player"]);
  order("ban", about(second));
  drop(latest);
  for (const days away : {days(0), days(31), days(91)}) {
    leap(away);
    EXPECT_EQ(welcome()["code"].text(), "banned");
  }
}

TEST_F(Logins, TheOperatorFindsOneByItsSubjectAndDeletionLeavesNoTieToIt) {
  const JsonValue first = welcome();
  const Client before = latest;
  const JsonValue found = ask(connect_operator(), "{'type':'player','sub':'7'}");
  EXPECT_EQ(found["player"], first["player"]);
  EXPECT_EQ(found["sub"].text(), "7");
  EXPECT_EQ(order("delete", about(first, "player")), "done");
  EXPECT_EQ(order("player", "'sub':'7'"), "no_such_player");
  EXPECT_EQ(outcome_of_token(before), "bad_token");
  EXPECT_NE(welcome()["player"], first["player"]);
}

TEST_F(Logins, ALoginNeedsNoPasswordButClosedSignUpsStopANewOne) {
  settings.password = "sesame";
  restart();
  order("close_signups", "'seconds':10");
  EXPECT_EQ(welcome()["code"].text(), "signups_closed");
  advance(10s);
  EXPECT_EQ(welcome()["type"].text(), "welcome");
  order("close_signups", "'seconds':10");
  EXPECT_EQ(welcome()["type"].text(), "welcome");
}

TEST_F(Logins, CasualGuestsAreKeptFromRatingsAndTournaments) {
  settings.guests = Guests::casual;
  restart_and_return();
  welcome();
  const std::string hold = "{'type':'create_tournament','name':'Cup'}";
  table = ask(latest, hold)["table"].text();
  for (const std::string& request :
       {hold, std::string("{'type':'enter','table':$}"), std::string("{'type':'queue'}")}) {
    EXPECT_EQ(outcome(ann, request), "login_required");
    EXPECT_EQ(ask(latest, request).find("code"), std::nullopt);
  }
  EXPECT_EQ(create(hello("Cy"))["seat"].integer(), 0);
}

TEST_F(Logins, WithoutGuestsNoNameTokenOrCodeGetsInAndNoneIsLost) {
  const std::string by_code =
      "{'type':'hello','code':'" + ask(ann, "{'type':'link'}")["code"].text() + "'}";
  settings.guests = Guests::none;
  settings.login_site.url = "https://example.org/in";
  restart();
  EXPECT_THAT(ask(connect(), "{'type':'hello','name':'Cy'}")["message"].text(),
              HasSubstr("sign in at https://example.org/in"));
  EXPECT_EQ(outcome_of_token(ann), "login_required");
  EXPECT_EQ(outcome(connect(), by_code), "login_required");
  EXPECT_EQ(ask(connect(), "{'type':'games'}")["guests"].text(), "none");
  EXPECT_EQ(welcome()["type"].text(), "welcome");
  settings.guests = Guests::all;
  restart();
  EXPECT_EQ(outcome_of_token(ann), "welcome");
  EXPECT_EQ(outcome(connect(), by_code), "welcome");
}

}  // namespace
}  // namespace dicehall
