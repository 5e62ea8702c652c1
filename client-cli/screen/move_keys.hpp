#pragma once

#include <chrono>
#include <deque>
#include <string>

#include "client-cli/screen/terminal.hpp"

namespace dicehall::client {

/// Keys that await their turn to be a move. Each counts only in the scene that the user saw.
class MoveKeys {
 public:
  using Clock = std::chrono::steady_clock;

  void press(Key key, const std::string& shown) {
    constexpr std::size_t max_ahead = 16;
    // On a fast line, the second half of a double tap finds the next scene drawn already.
    constexpr std::chrono::milliseconds double_tap{400};
    if (key == last_.key && shown != last_.scene && Clock::now() - last_.at < double_tap) return;
    last_ = {key, shown, Clock::now()};
    if (pressed_.size() < max_ahead) pressed_.push_back(last_);
  }

  std::optional<Key> next(const std::string& scene) {
    std::erase_if(pressed_, [&](const Press& one) { return one.scene != scene; });
    if (pressed_.empty()) return {};
    const Key key = pressed_.front().key;
    pressed_.pop_front();
    return key;
  }

  void clear() { pressed_.clear(); }

 private:
  struct Press {
    Key key = 0;
    std::string scene;
    Clock::time_point at;
  };

  std::deque<Press> pressed_;
  Press last_;
};

}  // namespace dicehall::client
