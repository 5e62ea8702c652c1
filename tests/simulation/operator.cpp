#include <fmt/format.h>

#include "tests/simulation/clients.hpp"

namespace dicehall::simulation {
namespace {

/// Now and then bans a player, lifts the ban, or deletes a player, and insists on each. In between
/// it does lesser things.
class Operator final : public Client {
 public:
  Operator(Run& run, Auditor& auditor) : Client(run), auditor_(auditor) {}

 private:
  ClientInfo info() const override { return {.address = "office", .is_operator = true}; }

  void act() override {
    if (order_.empty() && run_.one_in(150)) choose_an_order();
    if (!order_.empty()) {
      ask(order_, fmt::format(R"("{}":"{}")", order_ == "delete" ? "player" : "who", target_));
    } else if (run_.one_in(15)) {
      moderate();
    }
  }

  void moderate() {
    const std::vector<PlayerId> players = auditor_.players();
    if (players.empty()) return;
    const PlayerId& player = players[run_.below(players.size())];
    const std::string text = fmt::format("Sim{}", run_.random());
    switch (run_.below(6)) {
      case 0:
        return ask("mute", fmt::format(R"("who":"{}","seconds":20)", player));
      case 1:
        return ask("notice", fmt::format(R"("text":"{}","seconds":20)", text));
      case 2:
        return ask("close_signups", R"("seconds":2)");
      case 3:
        return ask("player", fmt::format(R"("player":"{}")", player));
      default:
        auditor_.note_name(player, text);
        return ask("rename", fmt::format(R"("player":"{}","name":"{}")", player, text));
    }
  }

  void choose_an_order() {
    std::vector<PlayerId> players = auditor_.players();
    std::erase(players, banned_);
    if (players.empty()) return;
    order_ = run_.one_in(3) ? "delete" : banned_.empty() ? "ban" : "unban";
    target_ = order_ == "unban" ? banned_ : players[run_.below(players.size())];
    auditor_.note_standing(target_,
                           order_ == "delete" ? Standing::being_deleted : Standing::in_doubt);
  }

  void hear(const JsonValue& message, const std::string& answered) override {
    if (answered != order_ || order_.empty()) return;
    // After `unavailable` or a lost answer, the first try may have done it.
    const std::string& outcome = message.find("code").value_or(message["type"]).text();
    if (outcome == "unavailable") return;
    promise(outcome == "done" || (order_ == "delete" && outcome == "no_such_player") ||
                (order_ == "unban" && outcome == "bad_request"),
            "an operator is obeyed", message.dump());
    ++run_.totals[order_ + "s"];
    if (order_ == "delete") {
      auditor_.note_standing(target_, Standing::deleted);
    } else if (outcome == "done") {
      auditor_.note_standing(target_, order_ == "ban" ? Standing::banned : Standing::good);
    }
    if (order_ != "delete") banned_ = order_ == "ban" ? target_ : "";
    order_.clear();
  }

  using Standing = Auditor::Standing;

  Auditor& auditor_;
  std::string order_;
  PlayerId target_;
  PlayerId banned_;
};

}  // namespace

std::unique_ptr<Client> make_operator(Run& run, Auditor& auditor) {
  return std::make_unique<Operator>(run, auditor);
}

}  // namespace dicehall::simulation
