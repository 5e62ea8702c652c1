#pragma once

#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/files/text_file.hpp"

namespace dicehall {

/// Names the first update of a log that the rules or the proofs do not bear out.
class WrongUpdate : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Reviewing the decisions of a solvable game takes the time to solve it.
enum class Review : std::uint8_t { none, decisions };

/// Plays a table's log again from its causes and proofs, and tells the game.
/// Throws WrongUpdate, or BadInput if the file is not a log at all, or if it comes with a script
/// and takes over `script_time` of the CPU. Zero is no limit.
void replay_log(const std::string& file_name, Blocks bytes, Review review, std::ostream& out,
                std::chrono::milliseconds script_time = {});

/// The same for a log in memory, without a review.
std::string replay_log(const std::string& file_name, std::string_view bytes);

}  // namespace dicehall
