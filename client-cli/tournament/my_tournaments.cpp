#include "client-cli/tournament/my_tournaments.hpp"

#include <fmt/format.h>

#include "client-cli/tournament/tournament_view.hpp"

namespace dicehall::client {
namespace {

std::string tournament_label(const TournamentView& view) {
  const std::string progress =
      view.is_open() ? fmt::format("{} entered", view.standings.size())
                     : fmt::format("{} of {} games played", view.count("games_finished"),
                                   view.count("games_in_all"));
  return fmt::format("{}  {:<10}  {}, {}", view.code,
                     view.is_mine_to_run() ? "organiser" : "entered", view.name, progress);
}

}  // namespace

void fetch_my_tournaments(Session& session, std::function<void(const MyTournaments&)> fetched) {
  session.request("mine", no_fields,
                  [&session, fetched = std::move(fetched)](const JsonValue& mine) {
                    const auto codes =
                        is_error(mine) ? std::vector<std::string>{} : mine["tournaments"].texts();
                    if (codes.empty()) fetched({});
                    const auto found = std::make_shared<MyTournaments>();
                    const auto awaited = std::make_shared<std::size_t>(codes.size());
                    const auto take = [&session, fetched, found, awaited](const JsonValue& report) {
                      if (!is_error(report)) {
                        const TournamentView view(report, session.player());
                        found->emplace(view.code, tournament_label(view));
                      }
                      if (--*awaited == 0) fetched(*found);
                    };
                    for (const std::string& code : codes)
                      session.request(
                          "tournament", [&](JsonWriter& json) { json.field("table", code); }, take);
                  });
}

}  // namespace dicehall::client
