#include "protocol/table_parts.hpp"

namespace dicehall::message {

std::vector<WholeMove> whole_moves(const Moves& listed) {
  const std::size_t count =
      listed.arguments.empty() ? listed.points.size() : listed.arguments[0].second.items().size();
  std::vector<WholeMove> moves(count, {{listed.action}});
  for (const auto& [name, column] : listed.arguments) {
    const auto values = column.items();
    if (values.size() != count) column.refuse("must have an item for each move");
    for (std::size_t i = 0; i < count; ++i) moves[i].action.arguments.emplace(name, values[i]);
  }
  for (std::size_t i = 0; i < std::min(count, listed.points.size()); ++i)
    moves[i].points = listed.points[i];
  return moves;
}

std::vector<WholeMove> Turn::moves_of(std::string_view action) const {
  if (!moves) return {};
  std::vector<Moves> all(moves->begin(), moves->end());
  if (!moves->text.empty()) all = read_as<std::vector<Moves>>(JsonValue::parse(moves->text));
  const auto listed = std::ranges::find(all, action, &Moves::action);
  return listed == all.end() ? std::vector<WholeMove>() : whole_moves(*listed);
}

}  // namespace dicehall::message
