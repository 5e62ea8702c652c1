#pragma once

#include "client-cli/table/new_table.hpp"
#include "common/flags/command_line.hpp"

namespace dicehall::client {

/// A game may register flags of `play` that are more than one of its options.
struct GameFlags {
  /// Applies what was given, once the whole command line is read. May throw BadInput.
  using Apply = std::function<void(NewTable&)>;

  Apply (*declare)(CLI::App& play);
};

/// Declares `--option`, and a flag for each simple option of this build's games. It comes last, so
/// that an option which has the name of another flag is left to `--option`.
void declare_options(CLI::App& command, GivenOptions& options);

/// Declares the flags and the help of `play` from this build's games.
void declare_play(CLI::App& play, std::function<int(const TableRequest&)> go_to);

}  // namespace dicehall::client
