#include "client-cli/plain/game_ending.hpp"

#include <utility>

#include "client-cli/plain/print.hpp"
#include "client-cli/table/overview.hpp"

namespace dicehall::client {

void GameEnding::tell_all(std::function<void()> done) {
  if (table_.view().outcome && table_.view().outcome->reason == "walkover") {
    tell_result(std::move(done));
    return;
  }
  const auto statistics = [this, done = std::move(done)] {
    table_.fetch_verdict([this, done](const std::string& verdict) {
      print(verdict);
      table_.fetch_statistics([done](const std::string& text) {
        print(text);
        done();
      });
    });
  };
  tell_result([this, statistics] {
    if (!table_.view().has_analysis) {
      statistics();
      return;
    }
    table_.fetch_analysis([statistics](const std::string& text) {
      print(text);
      statistics();
    });
  });
}

/// The ratings follow the last update, unless the server's store fails just then.
void GameEnding::tell_result(std::function<void()> done) {
  constexpr std::chrono::seconds patience{5};
  if (table_.view().outcome) print(headline(table_.view()) + "\n");
  after_ratings_ = std::move(done);
  loop_.after(table_.awaits_ratings() ? patience : std::chrono::seconds{0},
              [this, alive = std::weak_ptr(alive_)] {
                if (!alive.expired() && after_ratings_) tell_ratings();
              });
}

void GameEnding::proceed() {
  if (after_ratings_ && !table_.awaits_ratings()) tell_ratings();
}

void GameEnding::tell_ratings() {
  print(ratings_text(table_.view()));
  std::exchange(after_ratings_, {})();
}

}  // namespace dicehall::client
