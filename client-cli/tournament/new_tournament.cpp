#include "client-cli/tournament/new_tournament.hpp"

#include "common/text/text.hpp"
#include "kit/proofs/proof.hpp"

namespace dicehall::client {

TableRequest NewTournament::request() const {
  const auto fields = [terms = *this, key = fresh_entropy()](JsonWriter& json,
                                                             const Catalog& catalog) {
    const GameDescription& described = game_named(catalog, terms.game);
    json.field("name",
               terms.title.empty() ? described.title + " tournament" : printable(terms.title));
    json.field("game", described.name).field("key", key);
    write_options(json, terms.options, described);
    json.field("games_per_pair", terms.games_per_pair).optional_field("rounds", terms.rounds);
    json.field("system", terms.is_swiss ? "swiss" : "round_robin");
    json.optional_field("starts_with", terms.starts_with);
    json.field("wait_seconds", terms.time_to_come.count());
    json.optional_field("turn_seconds", terms.turn_seconds).key("house").begin_array();
    for (const std::string& strategy : terms.house) json.value(printable(strategy));
    json.end_array();
  };
  return {"create_tournament", fields};
}

}  // namespace dicehall::client
