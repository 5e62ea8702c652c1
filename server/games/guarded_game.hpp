#pragma once

#include <functional>
#include <utility>

#include "server/games/game.hpp"

namespace dicehall {

/// A table's game, out of which no exception comes. The first is kept as its fault. From then on it
/// is never called, its answers are blank, and its state is that from before the fault.
class GuardedGame {
 public:
  /// Throws a Refusal or a JsonError for bad options.
  GuardedGame(const GameType& type, const JsonValue& options, std::size_t seats, int version);

  /// For any of Game's const members.
  template <class Member, class... Arguments>
  auto ask(Member member, Arguments&&... arguments) const {
    using Answer = std::decay_t<std::invoke_result_t<Member, const Game&, Arguments...>>;
    try {
      if (fault() == nullptr)
        return std::invoke(member, std::as_const(*game_), std::forward<Arguments>(arguments)...);
    } catch (const std::exception& error) {
      fail(error);
    }
    return Answer();
  }

  void change(const auto& call) { change(std::cref(call), false); }
  /// For what a player asks, which the game may refuse with a Refusal or a JsonError.
  void attempt(const auto& call) { change(std::cref(call), true); }
  void make_anew(std::size_t seats, int version);

  const std::string& state() const { return state_; }
  /// As JSON.
  std::string options() const { return game_ ? game_->options() : fatal_options_; }
  void save(JsonWriter& json) const;
  /// Throws if it is damaged.
  void restore(const JsonValue& saved);

  /// Where and why it failed; null if it has not.
  const std::string* fault() const { return fault_.get(); }
  void fail(const std::exception& error) const;
  /// Called by `fail`, within whatever call met the fault.
  void on_fault(std::function<void()> alarm) { alarm_ = std::move(alarm); }

 private:
  void change(const std::function<void(Game&)>& call, bool may_refuse);

  const GameType& type_;
  std::unique_ptr<Game> game_;
  std::string fatal_options_;  ///< Those with which it could not be made.
  std::string state_ = "{}";
  mutable std::unique_ptr<std::string> fault_;
  std::function<void()> alarm_;
};

}  // namespace dicehall
