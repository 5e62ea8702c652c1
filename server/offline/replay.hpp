#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace dicehall {

/// Names the first update of a log that the rules or the proofs do not bear out.
class WrongUpdate : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Plays a table's log again from its causes and proofs, and tells the game.
/// Throws WrongUpdate, or BadInput if the file is not a log at all.
std::string replay_log(const std::string& file_name, std::string_view bytes);

}  // namespace dicehall
