#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "kit/proofs/verdict.hpp"

namespace dicehall {

/// The verdict on a whole game's dice.
class GameVerdict {
 public:
  /// `name_of` gives the names from before the update, when one who leaves in it still sat.
  void add(const Verdict& verdict, const Verdict::Names& name_of);

  std::int64_t proved() const { return proved_; }
  std::int64_t failed() const { return failed_; }
  std::string line() const;
  /// A line for each reason why some rolls are only committed.
  std::string details() const;

 private:
  std::int64_t proved_ = 0;
  std::int64_t unchosen_ = 0;
  std::int64_t early_ = 0;  ///< Those of the first rounds.
  std::int64_t failed_ = 0;
  std::map<std::string, std::int64_t> doubted_;  ///< By the reason.
};

}  // namespace dicehall
