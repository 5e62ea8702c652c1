#include "common/text/text.hpp"
#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

class Devices : public TwoPlayers {
 protected:
  std::string link_code() { return ask(ann, "{'type':'link'}")["code"].text(); }
  std::string recovery_key() { return ask(ann, "{'type':'recovery_key'}")["key"].text(); }
  static std::string with_code(const std::string& code) {
    return "{'type':'hello','code':'" + code + "'}";
  }
  std::string outcome_of_code(const std::string& code) {
    return outcome(connect(), with_code(code));
  }

  Client linked(const std::string& code) {
    Client device = connect();
    device.token = ask(device, with_code(code))["token"].text();
    return device;
  }
};

TEST_F(Devices, ALinkCodeGivesThePlayerOnceWithATokenOfItsOwn) {
  create(ann);
  const std::string code = link_code();
  restart_and_return();
  const JsonValue welcome = ask(connect(), with_code(" " + ascii_lowercase(code)));
  EXPECT_EQ(welcome["name"].text(), "Ann");
  EXPECT_THAT(welcome["tables"].texts(), ElementsAre(table));
  EXPECT_NE(welcome["token"].text(), ann.token);
  EXPECT_EQ(outcome_of_code(code), "bad_code");
  restart();
  EXPECT_EQ(outcome_of_token({.token = welcome["token"].text()}), "welcome");
  EXPECT_EQ(outcome_of_token(ann), "welcome");
}

TEST_F(Devices, ALinkCodeLastsTenMinutesOrUntilTheNext) {
  const std::string replaced = link_code();
  const std::string in_time = link_code();
  advance(10min - 1s);
  EXPECT_EQ(outcome_of_code(replaced), "bad_code");
  EXPECT_EQ(outcome_of_code(in_time), "welcome");
  const std::string late = link_code();
  advance(10min);
  EXPECT_EQ(outcome_of_code(late), "bad_code");
}

TEST_F(Devices, ARightCodeWorksWhateverTheNeighboursGuess) {
  settings.guesses_per_hour = 1;
  restart_and_return();
  const std::string code = link_code();
  EXPECT_EQ(std::ranges::count_if(code, [](char c) { return c != '-'; }), 12) << "60 bits";
  for (const char* guess : {"AAA-AAA-AAA-AAA", "", "?"})
    EXPECT_EQ(outcome_of_code(guess), "bad_code");
  ask(bob, "{'type':'watch','table':'AAAA-AAAA'}");
  EXPECT_EQ(outcome_of_code(code), "welcome");
  EXPECT_EQ(outcome_of_code(recovery_key()), "welcome");
}

TEST_F(Devices, AKeyWorksAsMailAndEditorsLeaveIt) {
  const std::string key = recovery_key();
  for (const char* gap : {"\\n", "\\r\\n  ", "\\t", "\u00a0", "\u2011", "\ufeff"})
    EXPECT_EQ(outcome_of_code(gap + key.substr(0, 14) + gap + key.substr(14) + gap), "welcome")
        << gap;
}

TEST_F(Devices, AClientCanSaveAKeyBeforeItReplacesTheOld) {
  const std::string old = recovery_key();
  const std::string key = "J4V3W-97ZX4-228DG-0BD5N-4KF20";
  for (const std::string& weak : {std::string("secret"), std::string(25, '0')})
    EXPECT_EQ(ask(ann, "{'type':'recovery_key','key':'" + weak + "'}")["field"].text(), "key");
  EXPECT_EQ(outcome_of_code(old), "welcome");
  for (int tries = 0; tries < 2; ++tries)
    EXPECT_EQ(ask(ann, "{'type':'recovery_key','key':'" + key + "'}")["key"].text(), key);
  ask(bob, "{'type':'recovery_key','key':'" + key + "'}");
  EXPECT_EQ(ask(connect(), with_code(key))["name"].text(), "Ann");
  EXPECT_EQ(outcome_of_code(old), "bad_code");
}

TEST_F(Devices, NoKeyOrCodeBecomesAName) {
  const std::string key = "J4V3W-97ZX4-228DG-0BD5N-4KF20";
  for (const std::string& name :
       {key, ascii_lowercase(key), key + "\\n", "My key: " + key, link_code(),
        std::string("J4V3W97ZX4228DG0BD5N4KF20"), std::string("J4V3W 97ZX4 228DG 0BD5N 4KF20")}) {
    for (const auto& [client, type] : {std::pair(connect(), "hello"), {ann, "rename"}}) {
      const JsonValue answer =
          ask(client, std::string("{'type':'") + type + "','name':'" + name + "'}");
      EXPECT_THAT(answer.dump(), HasSubstr("looks like a recovery key")) << name;
    }
  }
  for (const std::string name :
       {"Anne-Marie Lee", "Class 7B Mrs Henderson Maths 1", "Maximilian Alexander Hotham"})
    EXPECT_EQ(outcome(ann, "{'type':'rename','name':'" + name + "'}"), "renamed") << name;
}

TEST_F(Devices, ACodeIsNoTokenAndATokenNoCode) {
  std::string digits = recovery_key();
  std::erase(digits, '-');
  EXPECT_EQ(outcome_of_token({.token = digits}), "bad_token");
  EXPECT_EQ(outcome_of_code(linked(digits).token), "bad_code");
}

TEST_F(Devices, ARecoveryKeyLastsUntilItIsReplacedAndTheOldestOfTwentyOneDevicesGoes) {
  const std::string key = recovery_key();
  std::vector<Client> devices(21);
  for (Client& device : devices) {
    advance(1h);
    device = linked(key);
  }
  EXPECT_EQ(outcome_of_token(devices.at(0)), "bad_token");
  EXPECT_EQ(outcome_of_token(devices.at(1)), "welcome");
  EXPECT_EQ(outcome_of_token(ann), "welcome");
  recovery_key();
  EXPECT_EQ(outcome_of_code(key), "bad_code");
}

TEST_F(Devices, SigningTheOthersOutLeavesOnlyThisToken) {
  const std::string key = recovery_key();
  const Client phone = linked(key);
  const Client other_tab = come_back(phone);
  EXPECT_EQ(outcome(phone, "{'type':'sign_out_others'}"), "others_signed_out");
  EXPECT_THAT(expelled, ElementsAre(ann.id));
  EXPECT_EQ(outcome_of_token(ann), "bad_token");
  EXPECT_EQ(outcome_of_code(key), "bad_code");
  EXPECT_EQ(outcome_of_token(other_tab), "welcome");
}

TEST_F(Devices, AConnectionThatHasOutlivedItsTokenGetsNoCode) {
  const Client owner = linked(link_code());
  ask(owner, "{'type':'sign_out_others'}");
  const std::string own_key = ask(owner, "{'type':'recovery_key'}")["key"].text();
  for (const char* request :
       {"{'type':'link'}", "{'type':'recovery_key'}", "{'type':'rename','name':'X'}"})
    EXPECT_EQ(outcome(ann, request), "bad_token");
  EXPECT_EQ(outcome_of_code(own_key), "welcome");
}

TEST_F(Devices, OfTwoThatSignEachOtherOutOneIsLeft) {
  const Client phone = linked(link_code());
  for (const Client& device : {ann, phone}) post(device, "{'type':'sign_out_others'}");
  settle();
  EXPECT_EQ(outcome_of_token(ann), "welcome");
  EXPECT_EQ(outcome_of_token(phone), "bad_token");
  EXPECT_THAT(expelled, ElementsAre(phone.id));
}

TEST_F(Devices, DeletingAPlayerRevokesEveryDeviceAndErasesEveryNameThatTheyHad) {
  begin_game("'game':'slop','options':{'board':{'ladders':[[1,100]]}},'practice':{'dice':[[1]]}");
  const std::string player = ask(ann, watch)["creator"].text();
  const std::string key = recovery_key();
  const Client phone = linked(key);
  ask(ann, "{'type':'rename','name':'Anna'}");
  ask(ann, act("roll"));
  ask(connect_operator(), "{'type':'delete','player':'" + player + "'}");
  EXPECT_EQ(outcome_of_token(phone), "bad_token");
  EXPECT_EQ(outcome_of_code(key), "bad_code");
  EXPECT_THAT(ask(bob, "{'type':'history'}")["games"].items().at(0)["against"].texts(),
              ElementsAre("Deleted player"));
}

TEST_F(Devices, ANewNameReachesEveryConnectionAndLasts) {
  const Client phone = come_back(ann);
  ask(ann, "{'type':'rename','name':'Anna'}");
  EXPECT_THAT(heard(phone), ElementsAre(json("{'type':'renamed','name':'Anna'}")));
  EXPECT_EQ(create(phone)["seats"].items().at(0)["name"].text(), "Anna");
  restart();
  EXPECT_EQ(ask(connect(), "{'type':'hello','token':'" + ann.token + "'}")["name"].text(), "Anna");
}

TEST_F(Devices, ABadNameIsRefusedInPlainWordsWithItsField) {
  const auto problem_with = [&](const std::string& name) {
    const JsonValue error = ask(ann, "{'type':'rename','name':'" + name + "'}");
    return error["field"].text() + ": " + error["problem"].text();
  };
  EXPECT_EQ(problem_with(""), "name: is blank");
  EXPECT_EQ(problem_with("  "), "name: is blank");
  EXPECT_EQ(problem_with(std::string(33, 'a')), "name: is too long: it can have 32 characters");
  EXPECT_THAT(problem_with("a\\u202e"), HasSubstr("hidden character"));
}

TEST_F(Devices, OneThatHasAskedIsToldOfEachNewTable) {
  const Client phone = come_back(ann);
  const Client unasking = come_back(ann);
  create(ann);
  EXPECT_THAT(ask(phone, "{'type':'mine'}")["tables"].texts(), ElementsAre(table));
  create(bob);
  ask(ann, join);
  EXPECT_THAT(heard(phone), ElementsAre(json("{'type':'new_table','table':'" + table + "'}")));
  EXPECT_THAT(heard(unasking), IsEmpty());
}

TEST_F(Devices, TheFirstTabIsToldThatASecondHasItsPlaceInTheQueue) {
  ask(ann, "{'type':'queue'}");
  EXPECT_EQ(outcome(ann, "{'type':'queue'}"), "queued");
  EXPECT_THAT(heard(ann), IsEmpty());
  ask(come_back(ann), "{'type':'queue'}");
  EXPECT_THAT(heard(ann), ElementsAre(json("{'type':'unqueued','reason':'replaced'}")));
}

}  // namespace
}  // namespace dicehall
