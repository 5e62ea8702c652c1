#include "client-cli/screen/game_labels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall::client {

std::string game_label(const MyGames::Game& game) {
  if (game.view == nullptr)
    return (game.is_invitation ? "Accept the invitation to " : "Go back to my game ") + game.id;
  return fmt::format("{}  {:<10}  {}", game.id, standing_text(*game.view), match_text(*game.view));
}

std::string result_label(const JsonValue& game, const Catalog& catalog) {
  const GameDescription* described = catalog.find(game["game"].text());
  const auto against = game["against"].texts();
  std::string rating;
  if (const auto after = game.find("rating")) {
    rating = fmt::format(", then rated {}", after->integer());
    if (const auto before = game.find("rating_before"))
      rating +=
          fmt::format(" ({:+})", std::int64_t{after->integer<int>()} - before->integer<int>());
  }
  return printable(fmt::format("{}  {:<10}  {}{}{}{}", game["table"].text(), game["result"].text(),
                               described != nullptr ? described->title : game["game"].text(),
                               against.empty() ? "" : " against ", fmt::join(against, ", "),
                               rating));
}

}  // namespace dicehall::client
