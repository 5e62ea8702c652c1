#include "client-cli/tournament/new_tournament.hpp"

#include "common/text/text.hpp"
#include "kit/proofs/proof.hpp"

namespace dicehall::client {

TableRequest NewTournament::request() const {
  const auto make = [terms = *this, key = CreationKey{fresh_entropy()}](const Catalog& catalog) {
    const GameDescription& described = game_named(catalog, terms.game);
    request::CreateTournament create{
        .name = terms.title.empty() ? described.title + " tournament" : printable(terms.title),
        .game = described.name,
        .options = options_json(terms.options, described),
        .turn_seconds = terms.turn_seconds,
        .wait_seconds = terms.time_to_come.count(),
        .games_per_pair = terms.games_per_pair,
        .system = terms.is_swiss ? PairingSystem::swiss : PairingSystem::round_robin,
        .rounds = terms.rounds,
        .starts_with = terms.starts_with,
        .key = key};
    for (const std::string& strategy : terms.house) create.house.push_back(printable(strategy));
    return create;
  };
  return {request::CreateTournament::type, make};
}

}  // namespace dicehall::client
