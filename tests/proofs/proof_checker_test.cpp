#include "kit/proofs/proof_checker.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "kit/proofs/game_verdict.hpp"
#include "kit/proofs/proof.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

std::string text_or_empty(const JsonValue& object, std::string_view key) {
  return object.find(key) ? object[key].text() : "";
}

std::string seat_name(Seat seat) {
  return fmt::format("Seat {}", seat.index);
}

/// Plays the server of one case. README.md gives the form.
class Dealer {
 public:
  std::int64_t last_id = 0;

  JsonValue joined(const JsonValue& example) {
    JsonWriter json;
    json.begin_object().field("practice", false).key("seats").begin_array();
    for (const JsonValue& kind : example["seats"].items()) {
      json.raw(kind.is_null() ? "null" : kind.text() == "house" ? R"({"strategy":"s"})" : "{}");
      ++seats_;
    }
    json.end_array().key("seals").begin_array();
    const std::vector<std::string> none(seats_);
    for (const std::string& share : example.find("seals") ? example["seals"].texts() : none) {
      const std::string seal = share.empty() ? "" : seal_of(share);
      json.value(example.find("capitals") ? boost::to_upper_copy(seal) : seal);
    }
    json.end_array().key("entropy");
    const auto members = example.members();
    std::ranges::count(members, "entropy", [](const auto& member) { return member.first; }) == 0
        ? json.value(none)
        : json.value(example.find("entropy"));
    return conclude(json, example);
  }

  JsonValue update(const JsonValue& step) {
    const std::string cheat = text_or_empty(step, "cheat");
    JsonWriter json;
    json.begin_object().field("status", "playing");
    if (const auto cause = step.find("cause")) write_cause(json.key("cause"), *cause);
    if (cheat == "commit" || cheat == "secret") ++secrets_;
    const Proof proof{secret(), step.find("roll") ? step["roll"].texts() : Proof().entropy};

    json.key("events").begin_array();
    for (const auto& event :
         step.find("events") ? step["events"].items() : std::vector<JsonValue>()) {
      json.value(event);
      if (event["type"].text() == "rekeyed") ++secrets_;
      if (event["type"].text() == "started") seats_ = event["seats"].integer<std::size_t>();
    }
    if (!step.find("roll")) return conclude(json.end_array(), step);
    const int die = proof.dice(1, cheat == "sides" ? 5 : 6).front();
    for (int left = cheat == "two rolls" ? 2 : 1; left > 0; --left)
      json.begin_message("rolled")
          .optional_field("seat", step.find("roller"))
          .optional_field("sides", cheat == "sides" ? std::optional(5) : std::nullopt)
          .field("dice", std::vector{cheat == "die" ? 7 - die : die})
          .end_object();
    json.end_array();
    if (cheat != "no proof")
      json.field("proof", message::Proof{to_hex(proof.secret), proof.entropy});
    ++secrets_;
    return conclude(json, step);
  }

 private:
  Bytes32 secret() const { return sha256(std::to_string(secrets_)); }

  void write_cause(JsonWriter& json, const JsonValue& cause) const {
    json.begin_object();
    for (const auto& [key, value] : cause.members()) {
      if (key == "mine") {
        json.field("id", last_id);
      } else if (key == "seal") {
        json.field(key, seal_of(value.text()));
      } else {
        json.field(key, value);
      }
    }
    json.end_object();
  }

  JsonValue conclude(JsonWriter& json, const JsonValue& step) const {
    json.field("commit", commit_to(secret())).key("waiting").begin_array();
    const auto listed = step.find("may_roll");
    for (const Seat seat : first_seats(seats_)) {
      if (listed && std::ranges::count(listed->integers(), static_cast<int>(seat.index)) == 0)
        continue;
      json.begin_object().field("seat", seat).key("actions").raw(R"(["roll"])").end_object();
    }
    return JsonValue::parse(json.end_array().end_object().take());
  }

  std::size_t seats_ = 0;
  int secrets_ = 0;
};

std::vector<std::string> doubts_in(const Verdict& verdict) {
  constexpr std::array names{"none",      "no_share",    "share_missed", "share_early",
                             "unseen",    "unsealed",    "sealed_late",  "unopened",
                             "timed_out", "came_or_left"};
  std::vector<std::string> doubts;
  doubts.reserve(verdict.players.size());
  for (const auto& [seat, doubt, about] : verdict.players) {
    doubts.push_back(names.at(static_cast<std::size_t>(doubt)) +
                     (about == seat ? "" : fmt::format(" {}", about.index)));
  }
  return doubts;
}

void expect_verdict(const Verdict& verdict, const JsonValue& step) {
  constexpr std::array marks{"", "committed", "verified", "failed"};
  SCOPED_TRACE(step.dump());
  EXPECT_EQ(marks.at(static_cast<std::size_t>(verdict.mark)), text_or_empty(step, "mark"));
  EXPECT_EQ(verdict.problem, text_or_empty(step, "problem"));
  EXPECT_EQ(JsonValue::of(verdict.unopened), step.find("unopened").value_or(json("[]")));
  if (const auto doubts = step.find("doubts")) {
    EXPECT_EQ(doubts_in(verdict), doubts->texts());
  }
}

void expect_tally(const std::string& text, const JsonValue& tally) {
  EXPECT_THAT(
      text, StartsWith(fmt::format("Dice: {} rolls match their proofs, and no one could steer {}.",
                                   tally["proved"].integer(), tally["unsteered"].integer())));
  for (const Seat seat : first_seats(tally["safe"].items().size())) {
    const int unopened = tally["unopened"].integers()[seat.index];
    EXPECT_THAT(text,
                HasSubstr(fmt::format("{} can rule out steering in {} rolls, and left {} seal",
                                      seat_name(seat), tally["safe"].integers()[seat.index],
                                      unopened == 0 ? "no" : std::to_string(unopened))));
  }
}

TEST(ProofChecker, JudgesEveryCaseAsTheRuleSays) {
  const auto cases = JsonValue::parse(read_file(TESTS_DIRECTORY "/proofs/cases.json", 1)).items();
  ASSERT_THAT(cases, Not(IsEmpty()));
  for (const JsonValue& example : cases) {
    SCOPED_TRACE(example["name"].text());
    Dealer dealer;
    ProofChecker checker(dealer.joined(example));
    GameVerdict tally;
    for (const JsonValue& step : example["steps"].items()) {
      if (const auto share = step.find("send")) {
        checker.sent({Seat{0}, ++dealer.last_id, share->text(), !step.find("again")});
        continue;
      }
      const Verdict verdict = checker.check(dealer.update(step));
      expect_verdict(verdict, step);
      tally.add(verdict, seat_name);
    }
    if (const auto expected = example.find("tally")) expect_tally(tally.text(), *expected);
  }
}

TEST(Verdict, ExplainsARollFromTheViewersSeat) {
  const Verdict verdict{.mark = Verdict::Mark::committed,
                        .players = {{Seat{0}, Verdict::Doubt::unsealed, Seat{1}},
                                    {Seat{1}, Verdict::Doubt::none, Seat{1}}}};
  EXPECT_THAT(verdict.explain(Seat{0}, seat_name), HasSubstr("Seat 1's client did not seal"));
  EXPECT_THAT(verdict.explain(Seat{1}, seat_name), HasSubstr("your share was in them"));
  EXPECT_THAT(verdict.explain({}, seat_name), HasSubstr("not every player"));
}

}  // namespace
}  // namespace dicehall
