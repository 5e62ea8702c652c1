#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "client-cli/session/worker.hpp"
#include "client-cli/table/table_view.hpp"
#include "kit/programs/lines.hpp"
#include "kit/programs/program.hpp"

namespace dicehall::client {

/// Asks a program for its moves, one at a time and on a thread of its own, so that a slow answer
/// holds up no ping, forced move or signal.
class Adviser {
 public:
  struct Advice {
    std::optional<Action> action;
    /// Why there is no action, or else what to report if the server refuses it.
    ProgramFault fault;
    bool is_given_up = false;
  };

  Adviser(Loop& loop, std::shared_ptr<Program> program);

  /// It must be the viewer's turn. `advised` is called on the loop.
  void ask(const TableView& view, const Sight& sight, std::function<void(const Advice&)> advised);
  /// `told` is called on the loop.
  void tell(std::string line, std::function<void()> told);

 private:
  std::shared_ptr<Program> program_;
  Worker worker_;
};

}  // namespace dicehall::client
