#pragma once

#include "client-cli/table/table_view.hpp"

namespace dicehall::client::slop {

inline std::string direction_text(const TableView& view) {
  return view.state["reversed"].boolean() ? "REVERSED (snakes up, ladders down)"
                                          : "normal (snakes down, ladders up)";
}

}  // namespace dicehall::client::slop
