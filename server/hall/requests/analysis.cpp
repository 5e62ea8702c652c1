#include "server/hall/requests/handlers.hpp"
#include "server/hall/table/review.hpp"

namespace dicehall {
namespace {

// A review reads a whole log at once, between commits, so both length and number are bounded.
constexpr Seq max_updates_reviewed = 2000;
constexpr Rate reviews_in_all{.count = 100, .period = std::chrono::seconds(1), .what = "reviews"};

/// Writes the rest of the answer, on the workshop's thread.
using Analyse = std::function<void(JsonWriter&, const Solution&)>;

void answer_from_workshop(const Call& call, const Puzzle& puzzle, JsonWriter begun,
                          Analyse analyse) {
  const auto json = std::make_shared<JsonWriter>(std::move(begun));
  Workshop& workshop = call.hall.workshop;
  // The connection is not paused meanwhile: its moves elsewhere should not wait for a solver.
  const auto send = [&hall = call.hall, to = call.session.id, id = call.id, json] {
    if (Session* session = hall.session(to)) Call{hall, *session, id}.answer(*json);
  };
  workshop.solve(puzzle, [&workshop, json, send,
                          analyse = std::move(analyse)](const Workshop::Solved& solution) {
    workshop.run([=](const std::atomic<bool>& /*cancelled*/) { analyse(*json, *solution); }, send);
  });
}

void require_analysable(const Call& call, const Table& table) {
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
  if (table.seat_of(call.player().id)) {
    throw Refusal(ErrorCode::illegal_action, "you can analyse your own game once it is over");
  }
}

}  // namespace

void handle(const Call& call, Room& room, const request::Analysis&) {
  constexpr std::size_t max_backlog = 64;
  Context& hall = call.hall;
  const Table& table = room.table;
  require_analysable(call, table);
  if (hall.workshop.backlog() >= max_backlog) {
    throw Refusal(ErrorCode::rate_limited, "the server has too much to analyse",
                  std::chrono::seconds(1));
  }
  const Puzzle puzzle = table.game().puzzle();
  JsonWriter json = call.begin_answer("analysis");
  json.field("table", table.id()).field("seq", table.seq());

  if (table.over()) {
    hall.reviews.spend(call.player().id, hall.now);
    hall.all_reviews.spend(reviews_in_all, hall.now);
    call.after_read([id = table.id(),
                     last = table.seq()](Store& store) { return store.read_updates(id, 0, last); },
                    [puzzle, json](const Call& resumed, std::vector<std::string> updates) {
                      answer_from_workshop(resumed, puzzle, json,
                                           [updates = std::move(updates)](
                                               JsonWriter& out, const Solution& solution) {
                                             write_review(out, solution, updates);
                                           });
                    });
    return;
  }
  JsonWriter state;
  table.game().write_state(state);
  const Analyse analyse = [position = JsonValue::parse(state.take())](JsonWriter& out,
                                                                      const Solution& solution) {
    write_chances(out, solution, solution.chances(position));
  };
  if (const auto solution = hall.workshop.find(puzzle.key)) {
    analyse(json, *solution);
    call.answer(json);
  } else {
    hall.reviews.spend(call.player().id, hall.now);
    answer_from_workshop(call, puzzle, std::move(json), analyse);
  }
}

}  // namespace dicehall
