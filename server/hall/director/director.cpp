#include "server/hall/director/director.hpp"

#include <algorithm>
#include <list>

namespace dicehall {
namespace {

using tournaments::Match;

/// How often it asks about games that other halls have, or tries again what has failed.
constexpr Duration patience = std::chrono::seconds(1);

/// A game that the server has lost is nobody's fault.
tournaments::Result lost_to_damage() {
  return {{1, 1}, "damaged"};
}

/// Nothing while it is unfinished.
std::optional<tournaments::Result> stored_result(Queries& queries, TableId table) {
  const auto stored = queries.table(table);
  if (!stored || stored->is_set_aside) return lost_to_damage();
  if (!stored->ended) return {};
  try {
    const Table finished = Table::restore(*stored, {});
    return finished.fixture() != nullptr ? finished.fixture_result() : lost_to_damage();
  } catch (const StoreError& /*which may quote the dice's key*/) {
    return lost_to_damage();
  }
}

Async<std::optional<tournaments::Result>> result_at(Reader& reader, TableId table) {
  try {
    co_return co_await reader.query(stored_result, table);
  } catch (const Refusal& failure) {
    if (failure.code() == ErrorCode::damaged) co_return lost_to_damage();
    co_return std::nullopt;
  }
}

std::vector<TableId> free_among(Queries& queries, std::vector<TableId> ids) {
  std::erase_if(ids, [&](TableId id) { return queries.has_ended(id).has_value(); });
  return ids;
}

}  // namespace

void Director::note(const Room& room) {
  const Table& table = room.table;
  const TableId tournament = table.fixture() != nullptr ? table.fixture()->tournament : table.id();
  if (table.tournament() != nullptr && table.over()) tell_games_under_way(room);
  if (playing(tournament) != nullptr) look_again(tournament, environment_.now);
}

/// The alarm of one that is in hand is set when that is done.
void Director::look_again(TableId tournament, Time when) {
  Time& due = due_.try_emplace(tournament, when).first->second;
  alarms_.erase({due, tournament});
  due = std::min(due, when);
  if (!in_hand_.contains(tournament)) alarms_.emplace(due, tournament);
}

std::optional<Time> Director::next_due() const {
  return alarms_.empty() ? std::nullopt : std::optional(alarms_.begin()->first);
}

void Director::tick() {
  constexpr int max_at_once = 20;
  for (int begun = 0; begun < max_at_once && next_due().value_or(Time::max()) <= environment_.now;
       ++begun) {
    const TableId tournament = alarms_.extract(alarms_.begin()).value().second;
    due_.erase(tournament);
    if (playing(tournament) != nullptr) attending_.add(attend(tournament));
  }
}

Room* Director::playing(TableId tournament) {
  Room* room = rooms_.find(tournament);
  const bool is_playing = room != nullptr && room->table.tournament() != nullptr &&
                          room->table.status() == Table::Status::playing;
  return is_playing ? room : nullptr;
}

bool Director::is_live_here(TableId table) {
  const Room* room = rooms_.find(table);
  return room != nullptr && !room->table.over();
}

Async<> Director::attend(TableId tournament) {
  in_hand_.insert(tournament);
  const auto direct = [this, tournament](Gate::Pass& /*pass*/) -> Async<> {
    co_await score_finished_games(tournament);
    co_await open_games(tournament);
    if (const Room* room = playing(tournament)) tell_games_under_way(*room);
  };
  const Tab tab{.address = rooms_.at(tournament).payer, .kind = "director", .table = tournament};
  try {
    co_await gate_.admit(tab, direct);
  } catch (const Gate::Overdue&) {
    look_again(tournament, environment_.now);
  }
  in_hand_.erase(tournament);

  const Room* room = playing(tournament);
  if (room == nullptr) {
    due_.erase(tournament);
    co_return;
  }
  const tournaments::Tournament& held = *room->table.tournament();
  const auto is_elsewhere = [this](const Match& match) {
    return match.is_under_way() && !is_live_here(*match.table);
  };
  if (due_.contains(tournament) || std::ranges::any_of(held.bracket().matches, is_elsewhere) ||
      !held.playable_matches().empty()) {
    look_again(tournament, environment_.now + patience);
  }
}

Async<> Director::score_finished_games(TableId tournament) {
  const Room* room = playing(tournament);
  if (room == nullptr) co_return;
  // All are asked for before any is awaited, so that they wait for one commit.
  struct Asked {
    std::size_t match;
    TableId table;
    Async<std::optional<tournaments::Result>> result;
  };
  std::list<Asked> all;
  const std::vector<Match>& matches = room->table.tournament()->bracket().matches;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const auto table = matches[i].table;
    if (table && !matches[i].result && !is_live_here(*table))
      all.push_back({i, *table, result_at(reader_, *table)});
  }
  for (Asked& asked : all) {
    const auto result = co_await asked.result;
    Room* still = playing(tournament);
    if (!result || still == nullptr) continue;
    // The hall may have lost the tournament meanwhile, and got it back as another left it.
    const std::vector<Match>& now = still->table.tournament()->bracket().matches;
    if (asked.match < now.size() && now[asked.match].is_under_way() &&
        now[asked.match].table == asked.table)
      rooms_.conduct(*still, tournaments::event::scored(asked.match, *result));
  }
}

Async<> Director::open_games(TableId tournament) {
  Room* room = playing(tournament);
  if (room == nullptr) co_return;
  std::vector<TableId> ids(room->table.tournament()->playable_matches().size());
  if (ids.empty() || !may_open_a_game(*room)) co_return;
  std::ranges::generate(ids, [this] { return TableId::from_random(environment_.random()); });
  try {
    ids = co_await reader_.query(free_among, ids);
  } catch (const Refusal& /*which has been logged*/) {
    co_return;
  }
  room = playing(tournament);
  if (room == nullptr) co_return;
  for (const std::size_t match : room->table.tournament()->playable_matches()) {
    if (ids.empty() || !may_open_a_game(*room)) break;
    if (rooms_.find(ids.back()) == nullptr) open_game(*room, match, ids.back());
    ids.pop_back();
  }
}

/// One at a time is allowed to any address, whose tournaments might otherwise block each other.
bool Director::may_open_a_game(const Room& room) const {
  const auto& matches = room.table.tournament()->bracket().matches;
  return !rooms_.is_at_table_limit() && (!rooms_.is_at_table_limit(room.payer) ||
                                         std::ranges::none_of(matches, &Match::is_under_way));
}

void Director::open_game(Room& room, std::size_t match, TableId table) {
  const tournaments::Tournament& held = *room.table.tournament();
  const tournaments::Terms& terms = held.terms();
  const Match& game = held.bracket().matches[match];
  Fixture fixture{room.table.id(), terms.name, game.round, terms.time_to_come};
  TableSetup setup{.id = table,
                   .type = terms.game,
                   .options = terms.options,
                   .turn_time = terms.turn_time,
                   .is_private = true};
  for (const tournaments::Place place : game.places) {
    const tournaments::Entrant& entrant = held.bracket().entrants[place];
    fixture.players.push_back({entrant.player, entrant.name});
    setup.reserved.push_back(entrant.strategy ? std::nullopt : std::optional(entrant.player));
    auto& occupant = setup.seats.emplace_back();
    if (entrant.strategy) occupant.emplace(Occupant::house(*entrant.strategy)).name = entrant.name;
  }
  setup.fixture = std::move(fixture);
  rooms_.open(Table(setup, room.table.creator(), environment_.random(), environment_.now), {}, {},
              room.payer);
  rooms_.conduct(room, tournaments::event::paired(match, table));
}

/// That their tournament has been called off, or that a player of theirs is out.
void Director::tell_games_under_way(const Room& room) {
  const tournaments::Bracket& bracket = room.table.tournament()->bracket();
  for (const Match& match : bracket.matches) {
    if (!match.table || match.result) continue;
    const std::string table = match.table->to_string();
    if (room.table.over()) broadcaster_.send({Broadcast::Kind::called_off, "", table});
    for (const tournaments::Place place : match.places) {
      const tournaments::Entrant& entrant = bracket.entrants[place];
      if (!entrant.is_in() && !entrant.strategy)
        broadcaster_.send({Broadcast::Kind::dropped_out, entrant.player, table});
    }
  }
}

}  // namespace dicehall
