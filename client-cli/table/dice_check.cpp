#include "client-cli/table/dice_check.hpp"

#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/net/download.hpp"
#include "kit/proofs/proof.hpp"
#include "protocol/events.hpp"

namespace dicehall::client {
namespace {

/// Checks the dice of a log, line by line.
class LogCheck {
 public:
  explicit LogCheck(Catalog catalog) : catalog_(std::move(catalog)) {}

  void read(std::string_view text) {
    const JsonValue line = parse_printable(text);
    if (!checker_) {
      checker_.emplace(line);
      narrator_.emplace(catalog_, line);
      return;
    }
    const Verdict verdict = checker_->check(line);
    if (verdict.mark == Verdict::Mark::failed) ++failed_;
    verdict_.add(verdict, [this](Seat seat) { return narrator_->name(seat); });
    const auto update = read_message<message::Update>(line);
    for (const JsonValue& happened : update.events) narrator_->tell(happened);
  }

  std::string text() const { return verdict_.text(); }
  int failed() const { return failed_; }

 private:
  Catalog catalog_;
  std::optional<ProofChecker> checker_;
  std::optional<Narrator> narrator_;
  GameVerdict verdict_;
  int failed_ = 0;
};

}  // namespace

DiceCheck::DiceCheck(const TableView& view)
    : table_(view.id),
      practice_(view.practice),
      has_missed_rolls_(!practice_ && view.rolls.value_or(0) != 0),
      checker_(view.json()),
      shares_(view.viewer, table_) {}

void DiceCheck::send(Seat seat, const std::string& action,
                     const std::function<std::int64_t(const SealedShares::Stamp&)>& send) {
  const auto stamp = practice_ ? SealedShares::Stamp{fresh_entropy()}
                               : shares_.stamp(action == "roll", checker_.seal_of(seat));
  checker_.sent({seat, send(stamp), stamp.entropy, stamp.is_new});
}

DiceCheck::Finding DiceCheck::check(const Update& update, const TableView& view) {
  constexpr std::size_t max_explanations = 4;
  const Verdict verdict = checker_.check(update.json);
  const auto name_of = [&](Seat seat) { return view.name(seat); };
  verdict_.add(verdict, name_of);
  if (view.seat && update.status == Status::over) shares_.discard();

  for (const JsonValue& happened : update.events) {
    if (!is<event::Rolled>(happened) || practice_) continue;
    Remark roll = Remark::of_event(happened, Narrator(view.narrator).tell(happened), view.narrator);
    roll.mark = verdict.mark;
    explanations_.push_back(roll.full_text() + "\n  " + verdict.explain(view.seat, name_of));
    if (explanations_.size() > max_explanations) explanations_.pop_front();
  }

  Finding finding{verdict.mark};
  for (const Seat seat : verdict.unopened) {
    if (seat == view.seat) continue;
    finding.remarks.push_back({.text = view.name(seat) +
                                       " left a seal unopened, as happens on running out of time, "
                                       "leaving or changing devices."});
  }
  if (verdict.mark == Verdict::Mark::failed) {
    finding.remarks.push_back(
        {Remark::Kind::alarm,
         fmt::format("PROOF FAILED at update {}: {}. Do not trust this server's dice.", update.seq,
                     verdict.problem)});
  }
  return finding;
}

std::string DiceCheck::explain_marks() const {
  if (practice_) return "A practice table's dice are known in advance, and have no proofs.\n";
  if (explanations_.empty()) return "This client has not checked a roll here yet.\n";
  return fmt::format("{}\n", fmt::join(explanations_, "\n"));
}

void DiceCheck::check_log(Session& session,
                          std::function<void(const std::string&, int)> fetched) const {
  const auto log = std::make_shared<LogCheck>(session.catalog());
  const auto ended = [log,
                      fetched = std::move(fetched)](const std::optional<DownloadFailure>& failure) {
    fetched(failure ? "No verdict on the dice: this client missed some rolls, and cannot check the "
                      "log: " +
                          failure->reason + ".\n"
                    : "By the server's log, as this client missed some rolls:\n" + log->text(),
            log->failed());
  };
  download_log(session.loop(), session.source(), table_,
               {.line = [log](std::string_view text) { log->read(text); }, .ended = ended});
}

}  // namespace dicehall::client
