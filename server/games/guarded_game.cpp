#include "server/games/guarded_game.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"

namespace dicehall {

GuardedGame::GuardedGame(const GameType& type, const JsonValue& options, std::size_t seats,
                         int version)
    : type_(type) {
  try {
    game_ = type.create(options, seats, version);
  } catch (const Refusal&) {
    throw;
  } catch (const JsonError&) {
    throw;
  } catch (const std::exception& error) {
    fatal_options_ = options.dump();
    fail(error);
  }
  change([](Game& /*game*/) {});
}

void GuardedGame::make_anew(std::size_t seats, int version) {
  change([&](Game& old) { game_ = type_.create(JsonValue::parse(old.options()), seats, version); });
}

void GuardedGame::change(const std::function<void(Game&)>& call, bool may_refuse) try {
  if (fault() != nullptr) return;
  call(*game_);
  may_refuse = false;
  // What decides whether an update tells of the new state at all must fail now, if it is to.
  game_->clock_period();
  if (game_->over()) {
    game_->winners();
    game_->scores();
  }
  JsonWriter json;
  game_->write_state(json);
  state_ = json.take();
} catch (const std::exception& error) {
  if (may_refuse && (dynamic_cast<const Refusal*>(&error) != nullptr ||
                     dynamic_cast<const JsonError*>(&error) != nullptr))
    throw;
  fail(error);
}

void GuardedGame::save(JsonWriter& json) const {
  JsonWriter saved;
  ask(&Game::save, saved);
  if (fault() == nullptr) {
    json.raw(saved.take());
  } else {
    json.begin_object().key("state").raw(state_).field("fault", *fault_).end_object();
  }
}

void GuardedGame::restore(const JsonValue& saved) {
  if (const auto fault = saved.find("fault")) {
    fault_ = std::make_unique<std::string>(fault->text());
    state_ = saved["state"].dump();
    return;
  }
  change([&](Game& game) {
    game.restore(saved);
    game.check_invariants();
  });
  if (fault() != nullptr) throw std::runtime_error(*fault_);
}

/// A script's error has its file and line, and so has an `invariant`.
void GuardedGame::fail(const std::exception& error) const {
  if (fault() != nullptr) return;
  const std::string folder =
      type_.script != nullptr ? "" : fmt::format("server/games/{}: ", type_.name);
  fault_ = std::make_unique<std::string>(folder + printable(error.what(), 4000));
  if (alarm_) alarm_();
}

}  // namespace dicehall
