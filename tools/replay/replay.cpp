#include "tools/replay/replay.hpp"

#include <ctime>
#include <sstream>
#include <utility>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "common/files/numbered_lines.hpp"
#include "kit/proofs/game_verdict.hpp"
#include "kit/proofs/proof_checker.hpp"
#include "kit/reports/narration.hpp"
#include "protocol/refusal.hpp"
#include "server/games/built_in_catalog.hpp"
#include "server/hall/table/restore.hpp"
#include "server/hall/table/table.hpp"
#include "server/shelf/shelf.hpp"
#include "tools/replay/decision_costs.hpp"

namespace dicehall {
namespace {

class Replay {
 public:
  Replay(const JsonValue& header, Review review)
      : activity_(activity_from_header(header, {}, {})),
        checker_(header),
        narrator_(
            built_in_catalog(),
            activity_->kind() == Activity::Kind::table ? &activity_->as_table().type() : nullptr,
            header) {
    if (review == Review::decisions && activity_->kind() == Activity::Kind::table) costs_.emplace();
    if (const auto updates = header.find("updates")) promised_ = updates->integer(0);
    story_ = fmt::format("Table {}: {}\n", activity_->id().to_string(), activity_->game_name());
    if (const Script* script = activity_->script()) {
      const bool is_ours =
          std::ranges::count(Shelf::built_in()->types(), script, &GameType::script) != 0;
      story_ += fmt::format("The rules are {}, whose hash is {}.\n",
                            is_ours ? "the built-in script" : "the log's own script", script->hash);
    }
    const auto occupants = header["seats"].items(max_seats);
    for (const Seat seat : first_seats(occupants.size())) {
      if (occupants[seat.index].is_null()) continue;
      story_ += fmt::format("Player {} is {}.\n", seat.index + 1, narrator_.name(seat));
    }
  }

  Seq seq() const { return activity_->seq(); }
  bool is_scripted() const { return activity_->script() != nullptr; }
  bool is_cut_short() const { return seq() < promised_; }

  /// Throws a Refusal or a JsonError that says what is wrong.
  void play(const JsonValue& update) {
    if (update["seq"].integer() == seq() + 1) {
      const auto verdict = checker_.check(update);
      if (verdict.mark == Verdict::Mark::failed)
        throw Refusal(ErrorCode::bad_request, verdict.problem);
      dice_.add(verdict, [this](Seat seat) { return narrator_.name(seat); });
    }
    activity_->redo(update, {});
    number_turn(update);
    if (const auto cause = update.find("cause"); cause && cause->find("timeout"))
      story_ += "The clock plays for " + narrator_.name(Seat::read((*cause)["seat"])) + ":\n";
    for (const JsonValue& event : update["events"].items()) {
      if (const std::string told = narrator_.tell(event); !told.empty()) story_ += told + "\n";
      if (event["type"].text() == "seated" && event.find("strategy") &&
          update["events"].items().front()["type"].text() == "unseated") {
        takeovers_ +=
            fmt::format("Player {}'s counts include the house's play from update {} on.\n",
                        Seat::read(event["seat"]).index + 1, seq());
      }
    }
    if (costs_) story_ += costs_->judge(activity_->as_table().game(), update, narrator_);
  }

  /// The story waits for the verdict, unless it grows too long to keep.
  void spill_story(std::ostream& out) {
    constexpr std::size_t max_kept_bytes = 16 << 20;
    if (story_.size() > max_kept_bytes) out << std::exchange(story_, {});
  }

  std::string conclude() const {
    JsonWriter statistics;
    activity_->write_statistics(statistics);
    return fmt::format("{}{}{}{}{}OK: {} updates follow the rules; {}.{}\n", story_,
                       statistics_text(JsonValue::parse(statistics.take())), takeovers_,
                       costs_ ? costs_->totals() : "",
                       activity_->is_practice() ? "" : dice_.line() + "\n" + dice_.details(), seq(),
                       activity_->is_practice()
                           ? "a practice table has no proofs"
                           : fmt::format("{} rolls match their proofs", dice_.proved()),
                       activity_->over() ? "" : " The game is not over.");
  }

 private:
  /// A turn is one seat's actions in a row. Where all play at once, it is all that leads to a roll.
  void number_turn(const JsonValue& update) {
    if (const auto cause = update.find("cause")) {
      is_turn_shared_ = activity_->as_table().type().drop_in;
      const Seat seat = is_turn_shared_ ? Seat{} : Seat::read((*cause)["seat"]);
      if (std::exchange(on_turn_, seat) != seat) story_ += fmt::format("Turn {}:\n", ++turns_);
    }
    if (is_turn_shared_ && read_as<message::Update>(update).has_roll()) on_turn_.reset();
  }

  std::unique_ptr<Activity> activity_;
  ProofChecker checker_;
  Narrator narrator_;
  Seq promised_ = 0;
  GameVerdict dice_;
  std::optional<DecisionCosts> costs_;
  std::optional<Seat> on_turn_;
  bool is_turn_shared_ = false;
  std::int64_t turns_ = 0;
  std::string story_;
  std::string takeovers_;
};

}  // namespace

void replay_log(const std::string& file_name, Blocks bytes, Review review, std::ostream& out,
                std::chrono::milliseconds script_time) {
  const std::clock_t began = std::clock();
  NumberedLines lines(file_name, std::move(bytes));
  std::optional<Replay> replay;
  bool as_served = false;  // If so, its odd spaces are those of names, and no editor's.
  while (auto next = lines.next()) {
    if (next->number == 1) as_served = next->text.starts_with('{');
    const std::string line = as_served ? std::move(next->text) : with_plain_spaces(next->text);
    if (boost::trim_copy(line).empty()) continue;
    if (replay && replay->is_scripted() && script_time.count() != 0 &&
        (std::clock() - began) / (CLOCKS_PER_SEC / 1000) > script_time.count()) {
      throw BadInput(fmt::format(
          "{}:{}: its script has run for {:g} s, so the rest is unchecked; see --seconds",
          file_name, next->number, std::chrono::duration<double>(script_time).count()));
    }
    const Seq expected = replay ? replay->seq() + 1 : 0;
    try {
      if (replay) {
        replay->play(JsonValue::parse(line));
        replay->spill_story(out);
      } else {
        replay.emplace(JsonValue::parse(line), review);
      }
    } catch (const std::runtime_error& refusal) {
      const std::string place = fmt::format("{}:{}", file_name, next->number);
      if (replay) {
        throw WrongUpdate(
            fmt::format("{}: update {} is wrong: {}", place, expected, refusal.what()));
      }
      throw BadInput(fmt::format("{}: this does not describe a table: {}", place, refusal.what()));
    }
  }
  if (!replay) throw BadInput(file_name + ": the file is empty");
  if (replay->is_cut_short()) {
    throw WrongUpdate(
        fmt::format("{}: update {} is missing: the log ends early", file_name, replay->seq() + 1));
  }
  out << replay->conclude();
}

std::string replay_log(const std::string& file_name, std::string_view bytes) {
  std::ostringstream out;
  replay_log(file_name, memory_blocks(bytes), Review::none, out);
  return out.str();
}

}  // namespace dicehall
