#pragma once

#include <map>
#include <string>

#include "kit/programs/program.hpp"
#include "protocol/catalog.hpp"

namespace dicehall {

/// The programs that a command line offers as strategies.
struct NamedPrograms {
  /// Takes NAME=COMMAND. Throws BadInput.
  void add(const std::string& definition);
  /// Throws BadInput if a name is that of one of the game's own strategies.
  void check_against(const GameDescription& game) const;
  /// One for each name. None has a process until it is asked.
  std::map<std::string, Program> make() const;

  std::map<std::string, std::string> commands;
  ProgramTimes times;
};

}  // namespace dicehall
