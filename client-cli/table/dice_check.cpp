#include "client-cli/table/dice_check.hpp"

#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/net/download.hpp"
#include "protocol/events.hpp"

namespace dicehall::client {
namespace {

/// Checks the dice of a log, line by line, from the viewer's seat.
class LogCheck {
 public:
  explicit LogCheck(PlayerId viewer) : viewer_(std::move(viewer)) {}

  void read(std::string_view text) {
    const JsonValue line = parse_printable(text);
    if (!checker_) {
      checker_.emplace(line);
      for (std::size_t seat = 0; const JsonValue& occupant : line["seats"].items(max_seats)) {
        if (!occupant.is_null() && occupant["player"].text() == viewer_) seat_ = Seat{seat};
        ++seat;
      }
      return;
    }
    verdict.add(checker_->check(line, seat_), [](Seat) { return ""; });
    for (const JsonValue& happened : read_message<message::Update>(line).events) {
      if (const auto seated = read_if<event::Seated>(happened); seated && seated->player == viewer_)
        seat_ = seated->seat;
      if (const auto gone = read_if<event::Unseated>(happened); gone && gone->seat == seat_)
        seat_.reset();
    }
  }

  GameVerdict verdict;

 private:
  PlayerId viewer_;
  std::optional<Seat> seat_;
  std::optional<ProofChecker> checker_;
};

}  // namespace

DiceCheck::DiceCheck(const TableView& view)
    : table_(view.id),
      viewer_(view.viewer),
      practice_(view.practice),
      has_missed_rolls_(!practice_ && (view.rolls.value_or(0) != 0 ||
                                       !std::ranges::all_of(view.seals, &std::string::empty))),
      checker_(view.json()),
      shares_(viewer_, table_) {}

void DiceCheck::send(Seat seat, const std::string& action,
                     const std::function<std::int64_t(const std::optional<std::string>&)>& send) {
  if (practice_ || action != "roll") {
    send({});
    return;
  }
  const ShareChain::Share share = shares_.next(checker_.seal_of(seat));
  checker_.sent({seat, send(share.text), share.text, share.is_new});
}

Verdict DiceCheck::check(const Update& update, const TableView& view) {
  constexpr std::size_t max_explanations = 4;
  Verdict verdict = checker_.check(update.json, view.seat_of(viewer_));
  const auto name_of = [&](Seat seat) { return view.name(seat); };
  verdict_.add(verdict, name_of);
  if (view.seat && update.status == Status::over) shares_.discard();
  if (verdict.mark != Verdict::Mark::none) mark_ = verdict.mark;

  for (const JsonValue& happened : update.events) {
    if (!Remark::has_mark(happened) || practice_) continue;
    const Remark roll{.text = Narrator(view.narrator).tell(happened), .mark = verdict.mark};
    explanations_.push_back(roll.full_text() + "\n  " + verdict.explain(name_of));
    if (explanations_.size() > max_explanations) explanations_.pop_front();
  }
  return verdict;
}

std::string DiceCheck::explain_marks() const {
  if (practice_) return "A practice table's dice are known in advance, and have no proofs.\n";
  if (explanations_.empty()) return "This client has not checked a roll here yet.\n";
  return fmt::format("{}\n\nAs this client saw them: {}\n{}", fmt::join(explanations_, "\n"),
                     verdict_.line(), verdict_.details());
}

void DiceCheck::check_log(Session& session,
                          std::function<void(const std::string&, int)> fetched) const {
  const auto log = std::make_shared<LogCheck>(viewer_);
  const auto ended = [log,
                      fetched = std::move(fetched)](const std::optional<DownloadFailure>& failure) {
    fetched(failure ? "No verdict on the dice: this client missed some rolls, and cannot check the "
                      "log: " +
                          failure->reason + ".\n"
                    : "By the server's log: " + log->verdict.line() + "\n",
            static_cast<int>(log->verdict.failed()));
  };
  download_log(session.loop(), session.source(), table_,
               {.line = [log](std::string_view text) { log->read(text); }, .ended = ended});
}

}  // namespace dicehall::client
