#include "client-cli/table/game_text.hpp"

#include <fmt/format.h>

namespace dicehall::client {

std::string summary_line(const GameDescription& game) {
  return fmt::format("{:<7} {}: {}\n", game.name, game.title, game.summary);
}

std::string rules_text(const GameDescription& game) {
  std::string text;
  for (const std::string& rule : game.rules) text += rule + '\n';
  return text;
}

std::string full_rules_text(const GameDescription& game, const std::optional<JsonValue>& options) {
  std::string text = rules_text(game);
  for (const Parameter& option : options_of(game)) {
    const auto value = options ? options->find(option.name) : option.usual;
    if (value && value->is_boolean() && value->boolean() && !option.description.empty())
      text += fmt::format("{}: {}\n", option.title, option.description);
  }
  return text;
}

std::string strategies_text(const GameDescription& game) {
  std::string text;
  for (const auto& strategy : game.strategies) {
    text += fmt::format("    {:<9} {}{}\n", strategy.strategy, strategy.description,
                        strategy.seats ? fmt::format(" For {} seats.", strategy.seats->value) : "");
  }
  return text;
}

std::string game_text(const GameDescription& game) {
  std::string text = summary_line(game);
  for (const std::string& rule : game.rules) text += "  " + rule + '\n';
  text += fmt::format("  Seats: {}{}.{}\n", game.min_seats,
                      game.min_seats == game.max_seats ? "" : fmt::format(" to {}", game.max_seats),
                      game.rated ? " Rated through the queue." : "");
  const auto options = options_of(game);
  if (!options.empty()) text += "  Options:\n";
  for (const Parameter& option : options)
    text += fmt::format("    {:<9} {}\n", option.name, option_text(option));
  return text + "  House bots:\n" + strategies_text(game);
}

std::string option_text(const Parameter& option) {
  return fmt::format("{}: {}{}", option.title, option.offer_text(),
                     option.description.empty() ? "" : ". " + option.description);
}

}  // namespace dicehall::client
