#pragma once

#include <string>

#include "client-cli/table/table_view.hpp"

namespace dicehall::client {

/// A game may register how to show the server's `preview` of a choice.
struct Preview {
  /// Whether the turn is such a choice.
  bool (*suits)(const message::Turn& turn);
  /// Whole lines, narrow enough to stand beside the table.
  std::string (*to_text)(const JsonValue& preview, const TableView& view);
};

}  // namespace dicehall::client
