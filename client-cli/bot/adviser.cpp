#include "client-cli/bot/adviser.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// A copy of what a question needs, since the view moves on meanwhile.
struct Consultation {
  GameDescription game;
  JsonValue options;
  JsonValue state;
  message::Turn turn;
  std::function<void(const Adviser::Advice&)> advised;
};

/// Only a game's own arguments pass, so none can stand in for a field of the `act`.
std::optional<std::string> objection_to(const Action& action, const Consultation& asked) {
  // A server closes the connection over a huge request, which would then be sent again for ever.
  constexpr std::size_t max_argument_bytes = 4096;
  const GameDescription::ActionKind* kind = asked.game.action(action.name);
  if (kind == nullptr || !asked.turn.allows(action.name))
    return fmt::format("the actions now are: {}", fmt::join(asked.turn.actions, ", "));
  for (const auto& [key, value] : action.arguments) {
    if (std::ranges::count(kind->arguments, key, &std::pair<std::string, JsonValue>::first) == 0)
      return fmt::format("`{}` has no argument {}", kind->action, in_quotes(key));
    if (value.dump().size() > max_argument_bytes) return fmt::format("`{}` is too long", key);
  }
  return {};
}

Adviser::Advice consult(Program& program, const Consultation& asked) try {
  const auto write_position = [&](JsonWriter& json) {
    json.field("state", asked.state).field("actions", asked.turn.actions);
    if (!asked.turn.choices.empty()) json.field("choices", asked.turn.choices);
  };
  Action action =
      program.decide({asked.game.name, asked.options.dump(), asked.turn.seat, write_position});
  if (const auto objection = objection_to(action, asked)) return {{}, program.illegal(*objection)};
  // Made now, since the program may have had other questions by the time of a refusal.
  return {std::move(action), program.illegal("the server refused it")};
} catch (const ProgramFault& fault) {
  return {{}, fault, program.is_given_up()};
} catch (const std::system_error& error) {
  return {{}, {ProgramFault::Kind::exited, error.what()}, true};
}

}  // namespace

struct Adviser::Desk {
  void serve(Loop& loop, Program& program) {
    for (std::unique_lock lock(mutex);;) {
      changed.wait(lock, [this] { return is_closed || !waiting.empty(); });
      if (is_closed) return;
      Consultation asked = std::move(waiting.front());
      waiting.pop_front();
      is_busy = true;
      lock.unlock();
      const Advice advice = consult(program, asked);
      lock.lock();
      is_busy = false;
      changed.notify_all();
      if (!is_closed) loop.post([advised = std::move(asked.advised), advice] { advised(advice); });
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Consultation> waiting;
  bool is_busy = false;
  bool is_closed = false;  ///< Once it is, the loop may be gone.
};

Adviser::Adviser(Loop& loop, const std::string& command, std::chrono::milliseconds answer_time)
    : desk_(std::make_shared<Desk>()), thread_([desk = desk_, &loop, command, answer_time] {
        Program program(command, answer_time);
        desk->serve(loop, program);
      }) {}

/// A program that is still thinking is not waited for. It ends with this process.
Adviser::~Adviser() {
  std::unique_lock lock(desk_->mutex);
  desk_->is_closed = true;
  desk_->changed.notify_all();
  const bool is_idle = desk_->changed.wait_for(lock, std::chrono::milliseconds(500),
                                               [this] { return !desk_->is_busy; });
  lock.unlock();
  is_idle ? thread_.join() : thread_.detach();
}

void Adviser::ask(const TableView& view, std::function<void(const Advice&)> advised) {
  const std::scoped_lock lock(desk_->mutex);
  desk_->waiting.push_back(
      {view.description, view.options, view.state, *view.my_turn(), std::move(advised)});
  desk_->changed.notify_all();
}

}  // namespace dicehall::client
