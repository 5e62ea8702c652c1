#include "kit/proofs/proof_checker.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kit/proofs/game_verdict.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

using Tree = nlohmann::json;

std::string share_called(const std::string& name) {
  if (name.size() != 2 || name[1] < '0' || name[1] > '8') return name;
  return seal_of(share_called({name[0], static_cast<char>(name[1] + 1)}));
}

/// Plays the server of one case, as dealer.js does. README.md gives the form.
class Dealer {
 public:
  explicit Dealer(Tree example) : example_(std::move(example)) {}

  JsonValue joined() {
    Tree table{{"practice", false}, {"seat", 0}, {"rolls", example_.contains("late") ? 1 : 0}};
    for (const Tree& kind : example_["seats"]) {
      const std::size_t seat = table["seats"].size();
      const std::string seal =
          share_called(example_.value(Tree::json_pointer("/seals") / seat, ""));
      table["seats"] += kind.is_null()    ? Tree()
                        : kind == "house" ? Tree{{"strategy", "s"}}
                                          : Tree::object();
      table["seals"] += example_.contains("capitals") ? boost::to_upper_copy(seal) : seal;
      next_.entropy.emplace_back();
    }
    table["chain"] = begin_chain();
    if (example_.contains("late")) table["chain"] = to_hex(*advance().link);
    if (example_.contains("chainless")) table.erase("chain");
    if (example_.contains("cup")) {
      hidden_ = advance();
      table["shaken"] = {{"counts", counts()},
                         {"commit", commit_to(hidden_.secret)},
                         {"entropy", hidden_.entropy}};
      table["cup"] = cup(example_["cup"]);
    }
    return committed(table);
  }

  std::vector<int> cup(const Tree& kind) const {
    std::vector<int> faces = hidden_.dice(2);
    if (kind == "false") faces[0] = 7 - faces[0];
    return faces;
  }

  JsonValue update(const Tree& step) {
    const std::string cheat = step.value("cheat", "");
    const std::string action = step.value("action", step.contains("seat") ? "roll" : "");
    const Tree throws = step.value("throws", action == "roll" ? Tree("rolled") : Tree(false));
    Tree update{{"status", step.contains("over") ? "over" : "playing"},
                {"events", step.value("events", Tree::array())}};
    if (!action.empty()) update["cause"] = cause(step, action);
    bool is_rekeyed = false;
    for (const Tree& event : update["events"]) {
      if (event["type"] == "started") next_.entropy.resize(event["seats"]);
      is_rekeyed = is_rekeyed || event["type"] == "rekeyed";
    }
    if (cheat == "drops a share") next_.entropy[0] = "";
    if (cheat == "invents a share") next_.entropy[1] = "picked";
    if (cheat == "adds a seat") next_.entropy.emplace_back();
    if (cheat == "secret") next_.secret = sha256("picked");
    if (cheat == "skips the next") links_.pop_back();
    if (throws == "shaken") {
      hidden_ = advance();
      update["events"] += {{"type", "shaken"}, {"counts", counts()}};
    } else if (throws != false || step.contains("lifts")) {
      reveal(update, step, step.contains("lifts") ? hidden_ : advance());
    }
    if (is_rekeyed) std::ranges::fill(next_.entropy, "");
    if (is_rekeyed || cheat.ends_with("new chain")) head_ = begin_chain();
    if ((cheat == "names it" || (throws != "shaken" && cheat != "hides a new chain")) &&
        !head_.empty())
      update["chain"] = std::exchange(head_, "");
    if (cheat == "same chain") {
      update["chain"] = update["proof"]["link"];
      next_.secret = secret_from(*next_.link, nullptr);
    }
    if (cheat == "picks the next") next_.secret = sha256("picked");
    return step.contains("over") && cheat.empty() ? JsonValue::parse(update.dump())
                                                  : committed(update);
  }

  std::int64_t last_id = 0;

 private:
  Tree cause(const Tree& step, const std::string& action) {
    Tree told{{"seat", step["seat"]}, {"action", action}};
    if (step.contains("timeout")) told["timeout"] = true;
    if (step.contains("mine")) told["id"] = last_id;
    if (step.contains("share"))
      told["entropy"] = next_.entropy.at(step["seat"]) = share_called(step["share"]);
    const Tree seal = step.value("seal", action == "roll" ? step.value("share", Tree()) : Tree());
    if (!seal.is_null()) told["seal"] = share_called(seal);
    return told;
  }

  void reveal(Tree& update, const Tree& step, const Proof& proof) const {
    const std::string cheat = step.value("cheat", "");
    const bool lifts = step.contains("lifts");
    Cups faces = lifts ? proof.cups(counts()) : Cups{proof.dice(1, cheat == "sides" ? 5 : 6)};
    if (cheat == "no dice") faces[0].clear();
    if (cheat == "die") faces.back()[0] = 7 - faces.back()[0];
    Tree event{{"type", lifts ? "lifted" : "rolled"},
               {"dice", lifts ? Tree(faces) : Tree(faces[0])}};
    if (!lifts && step.value("throws", "rolled") == "rolled") event["seat"] = step["seat"];
    if (cheat == "sides") event["sides"] = 5;
    update["events"].insert(update["events"].end(), cheat == "two rolls" ? 2 : 1, event);
    if (cheat == "no proof") return;
    update["proof"] = {{"secret", to_hex(proof.secret)}, {"entropy", proof.entropy}};
    if (cheat != "no link" && !example_.contains("chainless"))
      update["proof"]["link"] = to_hex(*proof.link);
  }

  std::vector<int> counts() const { return std::vector(next_.entropy.size(), 2); }

  JsonValue committed(Tree message) const {
    message["commit"] = commit_to(next_.secret);
    return JsonValue::parse(message.dump());
  }

  /// Gives its head.
  std::string begin_chain() {
    links_ = {sha256(next_.secret)};
    while (links_.size() < 20) links_.push_back(sha256(links_.back()));
    commit(nullptr);
    return commit_to(*next_.link);
  }

  void commit(const Proof* previous) {
    next_.secret = secret_from(next_.link.emplace(links_.back()), previous);
    links_.pop_back();
  }

  Proof advance() {
    Proof thrown = next_;
    std::ranges::fill(next_.entropy, "");
    commit(&thrown);
    return thrown;
  }

  Tree example_;
  std::vector<Bytes32> links_;
  Proof next_;
  Proof hidden_;
  std::string head_;
};

/// As a step's `expect`.
std::string summary_of(const Verdict& verdict) {
  constexpr std::array doubts{"none",           "no_share {}",     "first_roll",   "no_player",
                              "unseen {}",      "share_early",     "share_missed", "unopened {}",
                              "stray_share {}", "rolled_twice {}", "unrolled {}",  "timed_out {}",
                              "came_or_left",   "new_chain",       "no_chain",     "after_failure"};
  if (verdict.mark == Verdict::Mark::none) return "";
  if (verdict.mark == Verdict::Mark::failed) return "failed: " + verdict.problem;
  if (verdict.mark == Verdict::Mark::verified) return "verified";
  return fmt::format(fmt::runtime(doubts.at(static_cast<std::size_t>(verdict.reason.doubt))),
                     verdict.reason.about.index);
}

TEST(ProofChecker, JudgesEveryCaseAsTheRuleSays) {
  const Tree cases = Tree::parse(read_file(TESTS_DIRECTORY "/proofs/cases.json", 1));
  ASSERT_FALSE(cases.empty());
  for (const Tree& example : cases) {
    SCOPED_TRACE(example["name"].dump());
    Dealer dealer(example);
    ProofChecker checker(dealer.joined());
    GameVerdict tally;
    const auto viewer = example.contains("spectator") ? std::nullopt : std::optional(Seat{0});
    for (const Tree& step : example["steps"]) {
      if (step.contains("send")) {
        checker.sent(
            {Seat{0}, ++dealer.last_id, share_called(step["send"]), !step.contains("again")});
      } else if (step.contains("cup")) {
        checker.shown(Seat{0}, dealer.cup(step["cup"]));
      } else {
        const Verdict verdict = checker.check(dealer.update(step), viewer);
        EXPECT_EQ(summary_of(verdict), step.value("expect", "")) << step.dump();
        tally.add(verdict, [](Seat) { return "Ada"; });
      }
    }
    EXPECT_EQ(tally.line(), example.value("line", tally.line()));
  }
}

}  // namespace
}  // namespace dicehall
