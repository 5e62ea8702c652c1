#pragma once

#include "tests/support/test_hall.hpp"

namespace dicehall {

/// Ann and Bob, who have said hello.
class TwoPlayers : public TestHall {
 protected:
  static constexpr const char* join = "{'type':'join','table':$}";
  static constexpr const char* watch = "{'type':'watch','table':$}";
  static constexpr const char* leave = "{'type':'leave','table':$}";

  static std::string act(const std::string& action, const std::string& more = "") {
    return "{'type':'act','table':$,'action':'" + action + "'" + more + "}";
  }

  /// Seats both, and leaves nothing unheard. The table is at `seq` 1.
  void begin_game(const std::string& fields = "'game':'slop'") {
    create(ann, fields);
    ask(bob, join);
    heard(ann);
  }

  /// As after a crash, with both back but at no table.
  void restart_and_return() {
    restart();
    ann = come_back(ann);
    bob = come_back(bob);
  }

  Client ann = hello("Ann");
  Client bob = hello("Bob");
};

}  // namespace dicehall
