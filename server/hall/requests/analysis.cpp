#include "server/hall/requests/handlers.hpp"
#include "server/hall/table/review.hpp"

namespace dicehall {
namespace {

/// A review fetches a whole log at once.
constexpr Seq max_updates_reviewed = 2000;

/// Writes the rest of the answer, on the solver's thread.
using Analyse = std::function<void(JsonWriter&, const Solution&)>;

Async<> answer_once_solved(Request request, Puzzle puzzle, JsonWriter begun, Analyse analyse) {
  SolverQueue& solver = request.services().solver;
  const SolverQueue::Solved solution = co_await solver.solution(puzzle);
  const auto json = std::make_shared<JsonWriter>(std::move(begun));
  const Job job = [=](const std::atomic<bool>& /*cancelled*/) { analyse(*json, *solution); };
  co_await solver.run(job);
  request.answer(*json);
}

/// The connection's moves elsewhere should not wait for a solver.
void answer_later(const Request& request, const Puzzle& puzzle, JsonWriter begun, Analyse analyse) {
  request.session().add_background_work(
      answer_once_solved(request, puzzle, std::move(begun), std::move(analyse)));
}

void require_analysable(const Request& request, const Table& table) {
  if (!table.game().is_solvable()) {
    throw Refusal(ErrorCode::illegal_action,
                  "only a two-seat game of a solved kind can be analysed");
  }
  if (table.over() && table.seq() > max_updates_reviewed) {
    throw Refusal(ErrorCode::illegal_action, "the game is too long to review");
  }
  if (table.over()) return;
  if (table.is_rated())
    throw Refusal(ErrorCode::illegal_action, "a rated game can be analysed once it is over");
  if (table.seat_of(request.player().id)) {
    throw Refusal(ErrorCode::illegal_action, "you can analyse your own game once it is over");
  }
}

JsonWriter begin_analysis(const Request& request, const Table& table) {
  JsonWriter json = request.begin_answer("analysis");
  json.field("table", table.id()).field("seq", table.seq());
  return json;
}

Reply review(Request& request, const Table& finished) {
  request.limiter().count_review(request.player().id);
  const Puzzle puzzle = finished.game().puzzle();
  JsonWriter json = begin_analysis(request, finished);
  auto log = co_await request.query(&Queries::updates, finished.id(), Seq{0}, finished.seq());
  answer_later(request, puzzle, std::move(json),
               [updates = std::move(log)](JsonWriter& out, const Solution& solution) {
                 write_review(out, solution, updates);
               });
}

void give_chances(const Request& request, const Table& table) {
  const Puzzle puzzle = table.game().puzzle();
  JsonWriter json = begin_analysis(request, table);
  JsonWriter state;
  table.game().write_state(state);
  const Analyse analyse = [position = JsonValue::parse(state.take())](JsonWriter& out,
                                                                      const Solution& solution) {
    write_chances(out, solution, solution.chances(position));
  };
  if (const auto solution = request.services().solver.find(puzzle.key)) {
    analyse(json, *solution);
    request.answer(json);
  } else {
    request.limiter().count_analysis(request.player().id);
    answer_later(request, puzzle, std::move(json), analyse);
  }
}

}  // namespace

Reply handle(Request& request, const request::Analysis& asked) {
  constexpr std::size_t max_backlog = 64;
  Room& room = co_await request.room(asked.table);
  require_analysable(request, room.table);
  if (request.services().solver.backlog() >= max_backlog) {
    throw Refusal(ErrorCode::rate_limited, "the server has too much to analyse",
                  std::chrono::seconds(1));
  }
  if (room.table.over()) {
    co_await review(request, room.table);
  } else {
    give_chances(request, room.table);
  }
}

}  // namespace dicehall
