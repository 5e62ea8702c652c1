#pragma once

#include <string>
#include <vector>

namespace dicehall::client {

struct Entrant {
  std::string player;
  std::string name;
  int won = 0;
  int drawn = 0;
  int lost = 0;
  int absent = 0;
  bool busy = false;

  double points() const { return won + drawn / 2.0; }
};

/// The leaders, at most `count` of them.
std::string standings_text(const std::vector<Entrant>& entrants, std::size_t count);
std::string standings_csv(const std::vector<Entrant>& entrants);

}  // namespace dicehall::client
