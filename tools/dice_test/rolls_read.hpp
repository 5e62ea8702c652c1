#pragma once

#include <string>

#include "tools/dice_test/dice_test.hpp"

namespace dicehall {

struct RollsRead {
  DiceTest test;
  std::string remark;  ///< Where the rolls were taken from, unless that was the whole file.
};

}  // namespace dicehall
