#include "server/hall/requests/handlers.hpp"
#include "server/hall/table/review.hpp"

namespace dicehall {
namespace {

/// A review fetches a whole log at once.
constexpr Seq max_updates_reviewed = 2000;

const Table& analysable_table(const Request& request, const Room& room) {
  const Refusal unsolved(ErrorCode::illegal_action,
                         "only a two-seat game of a solved kind can be analysed");
  const Table& table = room.table_or(unsolved);
  if (!table.game().ask(&Game::is_solvable)) throw Refusal(unsolved);
  if (table.over() && table.seq() > max_updates_reviewed) {
    throw Refusal(ErrorCode::illegal_action, "the game is too long to review");
  }
  if (table.over()) return table;
  if (table.is_rated() || table.fixture() != nullptr) {
    throw Refusal(ErrorCode::illegal_action,
                  std::string(table.is_rated() ? "a rated" : "a tournament's") +
                      " game can be analysed once it is over");
  }
  if (table.seat_of(request.player().id)) {
    throw Refusal(ErrorCode::illegal_action, "you can analyse your own game once it is over");
  }
  return table;
}

/// What is to be analysed, since after a wait the table may have changed or left memory.
struct Question {
  TableId table;
  Seq seq = 0;
  std::array<bool, 2> is_house{};
  std::optional<JsonValue> position;  ///< Nothing for a finished game, which is reviewed.
};

Question question_about(const Table& table) {
  Question question{
      table.id(), table.seq(), {!table.has_player(Seat{0}), !table.has_player(Seat{1})}};
  if (table.over()) return question;
  question.position = JsonValue::parse(table.game().state());
  return question;
}

/// Nothing, if the log is damaged.
std::optional<message::Analysis> review(Queries& queries, const Question& game,
                                        const SolverQueue::Solved& solution) {
  const auto log = queries.updates(game.table, 0, game.seq);
  try {
    return review_of(game.table, *solution, game.is_house, log);
  } catch (const std::exception&) {
    return {};
  }
}

message::Analysis judge(const Question& game, const Solution& solution) try {
  return {game.table, game.seq, solution.chances(game.position.value()), solution.is_exact()};
} catch (const std::exception& fault) {
  throw Refusal(ErrorCode::illegal_action, std::string("the solver has an error: ") + fault.what());
}

Reply analyse(const Request& request, const Question& question, SolverQueue::Solved solution,
              bool is_out_of_turn) {
  if (question.position) {
    request.answer(judge(question, *solution));
    co_return;
  }
  auto reading = is_out_of_turn ? request.services().reader.query(review, question, solution)
                                : request.query(review, question, solution);
  const auto reviewed = co_await reading;
  if (!reviewed) throw damaged_table(question.table);
  request.answer(*reviewed);
}

/// It has a request of its own, since it outlives the handler.
Async<> analyse_once_solved(Request request, Question question, Puzzle puzzle) {
  const Payer payer = request.payer();
  const auto solution = co_await request.services().solver.solution(puzzle, payer);
  const auto answer = [&] { return analyse(request, question, solution, true); };
  co_await request.or_refuse(request.through_gate(request.tab("solved", question.table), answer));
}

}  // namespace

Reply handle(Request& request, const request::Analysis& asked) {
  constexpr std::size_t max_unanswered = 64;
  const Room& room = co_await request.room(asked.table);
  const Table& table = analysable_table(request, room);
  if (request.session().background_work() >= max_unanswered) {
    throw Refusal(ErrorCode::rate_limited, "too many of your analyses are waiting",
                  std::chrono::seconds(1));
  }
  Puzzle puzzle = table.game().ask(&Game::puzzle);
  const auto solution = request.services().solver.find(puzzle.key);
  if (table.over() || !solution) request.limiter().analyses.spend(request.player().id);
  const Question question = question_about(table);
  if (solution) {
    co_await analyse(request, question, solution, false);
  } else {
    // The connection's moves elsewhere should not wait for a solver.
    request.session().add_background_work(
        analyse_once_solved(request.detached(), question, std::move(puzzle)));
  }
}

}  // namespace dicehall
