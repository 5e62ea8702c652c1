#include "server/hall/requests/entry.hpp"
#include "server/hall/requests/handlers.hpp"
#include "server/hall/table/review.hpp"

namespace dicehall {
namespace {

/// A review fetches a whole log at once.
constexpr Seq max_updates_reviewed = 2000;

void require_analysable(const Request& request, const Table& table) {
  if (!table.game().is_solvable()) {
    throw Refusal(ErrorCode::illegal_action,
                  "only a two-seat game of a solved kind can be analysed");
  }
  if (table.over() && table.seq() > max_updates_reviewed) {
    throw Refusal(ErrorCode::illegal_action, "the game is too long to review");
  }
  if (table.over()) return;
  if (table.is_strict()) {
    throw Refusal(ErrorCode::illegal_action,
                  std::string(table.is_rated() ? "a rated" : "a tournament's") +
                      " game can be analysed once it is over");
  }
  if (table.seat_of(request.player().id)) {
    throw Refusal(ErrorCode::illegal_action, "you can analyse your own game once it is over");
  }
}

JsonWriter begin_analysis(const Request& request, const Table& table) {
  JsonWriter json = request.begin_answer("analysis");
  json.field("table", table.id()).field("seq", table.seq());
  return json;
}

Async<> review(const Request& request, const Table& finished, Puzzle puzzle, JsonWriter begun) {
  // After the first wait, the table may have left memory.
  const TableId table = finished.id();
  const Seq last = finished.seq();
  const std::array is_house{!finished.has_player(Seat{0}), !finished.has_player(Seat{1})};
  SolverQueue& solver = request.services().solver;
  const Payer payer = request.payer();
  const SolverQueue::Solved solution = co_await solver.solution(puzzle, payer);
  co_await request.pay(Pacer::Lane::downloads, last * Pacer::usual_bytes);
  auto log = co_await request.outbox().query(&Queries::updates, table, Seq{0}, last);
  request.owe(Pacer::Lane::downloads, bytes_beyond_the_usual(log));

  // Nothing, if the log is damaged.
  const auto json = std::make_shared<std::optional<JsonWriter>>(std::move(begun));
  const Job job = [json, solution, is_house, updates = std::move(log)] {
    try {
      write_review(**json, *solution, is_house, updates);
    } catch (const std::exception&) {
      json->reset();
    }
  };
  co_await solver.run(job, payer);
  if (!*json) throw damaged_table(table);
  request.answer(**json);
}

Async<> give_chances(const Request& request, JsonValue position, Puzzle puzzle, JsonWriter json) {
  const Payer payer = request.payer();
  const SolverQueue::Solved solution = co_await request.services().solver.solution(puzzle, payer);
  write_chances(json, *solution, solution->chances(position));
  request.answer(json);
}

/// It has a request of its own, since it outlives the handler.
Async<> analyse(Request request, const Table& table, Puzzle puzzle) {
  JsonWriter json = begin_analysis(request, table);
  try {
    if (table.over()) {
      co_await review(request, table, std::move(puzzle), std::move(json));
    } else {
      JsonWriter state;
      table.game().write_state(state);
      const JsonValue position = JsonValue::parse(state.take());
      co_await give_chances(request, position, std::move(puzzle), std::move(json));
    }
  } catch (const Refusal& refusal) {
    request.refuse(refusal);
  }
}

}  // namespace

Reply handle(Request& request, const request::Analysis& asked) {
  constexpr std::size_t max_unanswered = 64;
  Room& room = co_await request.room(asked.table);
  require_analysable(request, room.table);
  if (request.session().background_work() >= max_unanswered) {
    throw Refusal(ErrorCode::rate_limited, "too many of your analyses are waiting",
                  std::chrono::seconds(1));
  }
  Puzzle puzzle = room.table.game().puzzle();
  if (room.table.over() || !request.services().solver.find(puzzle.key))
    request.limiter().count_analysis(request.player().id);
  // The connection's moves elsewhere should not wait for a solver.
  request.session().add_background_work(analyse(request, room.table, std::move(puzzle)));
}

}  // namespace dicehall
