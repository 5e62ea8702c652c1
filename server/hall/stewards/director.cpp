#include "server/hall/stewards/director.hpp"

#include <algorithm>
#include <list>

#include "server/hall/rooms/standstill.hpp"
#include "server/hall/table/restore.hpp"
#include "server/hall/table/result.hpp"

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
    const auto finished = restore_activity(*stored, {});
    const Table& game = finished->as_table();
    return game.fixture() != nullptr ? fixture_result(game) : lost_to_damage();
  } catch (const Refusal& /*since it is no table*/) {
    return lost_to_damage();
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

void Director::note_change() {
  next_look_ = now();
  if (!tournament_.over()) return;
  hall_.chronicle.note_ended(tournament_);
  // So that its organiser can find it again.
  if (tournament_.has_begun() && tournament_.name_of(tournament_.creator())) {
    std::string title = JsonWriter().value(std::vector{tournament_.terms().name}).take();
    hall_.outbox.write(
        record::Result{.table = tournament_.id(),
                       .game = tournament_.game_name(),
                       .ended = hall_.environment.wall(),
                       .seats = {{tournament_.creator(), "closed", std::move(title)}}});
  }
  tell_games_under_way();
}

/// A stranger at a limit of their own must not hold up the games.
void Director::note_arrival(const Newcomer& newcomer) {
  if (newcomer.subscriber.player == tournament_.creator())
    hall_.rooms.offer_payer(room_, newcomer.address);
}

/// In a cluster, the deletion waits until the listing shows that the name is gone.
void Director::remove_player(const PlayerId& player) {
  tournament_.erase(player);
  if (tournament_.creator() == player && !tournament_.has_begun()) {
    hall_.rooms.call_off(room_);
  } else if (tournament_.has_entrant(player)) {
    hall_.rooms.conduct(room_, event::Withdrew{player, EntrantStatus::withdrawn});
  }
  if (tournament_.over()) return;
  hall_.rooms.reindex(room_);
  hall_.rooms.save(room_);
}

Time Director::due() const {
  if (is_playing()) return is_directing_ ? Time::max() : next_look_;
  if (is_too_long()) return now();
  const auto standstill = closing();
  return standstill ? standstill->at : Time::max();
}

void Director::wake() {
  if (due() > now()) return;
  if (is_playing()) {
    directing_.add(direct_in_turn());
  } else {
    hall_.rooms.publish_change(
        room_, tournament_.close(is_too_long() ? Ending::too_long : Ending::abandoned, now()));
  }
}

Tab Director::tab() const {
  return {.address = room_.payer, .kind = "director", .table = tournament_.id()};
}

/// Once a tournament has begun, its games see to its end.
std::optional<Steward::Closing> Director::closing() const {
  const HallSettings& settings = hall_.environment.settings;
  if (is_playing() || settings.abandon_after == Duration{}) return {};
  const bool is_brief = room_.standstill.is_brief && !settings.abandon_after;
  const Duration allowed = is_brief ? standstill_of_bots : longest_standstill(settings);
  return Closing{room_.last_change + allowed, allowed};
}

/// Before it has begun. After that it has a bound of its own, in its number of games.
bool Director::is_too_long() const {
  return reaches_limit(tournament_.seq(), hall_.environment.settings.updates_per_table);
}

bool Director::is_out_of_sight(const Match& match) const {
  return match.is_under_way() && hall_.rooms.find_unfinished(*match.table) == nullptr;
}

Async<> Director::direct_in_turn() {
  is_directing_ = true;
  next_look_ = Time::max();
  const auto direct = [this](Gate::Pass& /*pass*/) -> Async<> {
    co_await score_finished_games();
    co_await open_games();
    if (is_playing()) tell_games_under_way();
  };
  const Tab own_tab = tab();
  try {
    co_await hall_.gate.admit(own_tab, direct);
  } catch (const Gate::Overdue&) {
    next_look_ = now();
  }
  is_directing_ = false;
  if (std::ranges::any_of(matches(), [this](const Match& one) { return is_out_of_sight(one); }) ||
      !tournament_.playable_matches().empty()) {
    next_look_ = std::min(next_look_, now() + patience);
  }
  hall_.rooms.schedule(room_);
}

Async<> Director::score_finished_games() {
  // All are asked for before any is awaited, so that they wait for one commit.
  std::list<std::pair<std::size_t, Async<std::optional<tournaments::Result>>>> asked;
  for (std::size_t match = 0; is_playing() && match < matches().size(); ++match) {
    if (is_out_of_sight(matches()[match]))
      asked.emplace_back(match, result_at(hall_.reader, *matches()[match].table));
  }
  for (auto& one : asked) {
    const auto result = co_await one.second;
    if (result && is_playing()) hall_.rooms.conduct(room_, result->as_event(one.first));
  }
}

Async<> Director::open_games() {
  std::vector<TableId> ids(tournament_.playable_matches().size());
  if (ids.empty() || !may_open_a_game()) co_return;
  std::ranges::generate(ids, [this] { return TableId::from_random(hall_.environment.random()); });
  try {
    ids = co_await hall_.reader.query(free_among, ids);
  } catch (const Refusal& /*which has been logged*/) {
    co_return;
  }
  for (const std::size_t match : tournament_.playable_matches()) {
    if (ids.empty() || !may_open_a_game()) break;
    if (hall_.rooms.find(ids.back()) == nullptr) open_game(match, ids.back());
    ids.pop_back();
  }
}

/// One at a time is allowed to any address, whose tournaments might otherwise block each other.
bool Director::may_open_a_game() const {
  return is_playing() && !hall_.rooms.is_at_table_limit() &&
         (!hall_.rooms.is_at_table_limit(room_.payer) ||
          std::ranges::none_of(matches(), &Match::is_under_way));
}

void Director::open_game(std::size_t match, TableId table) {
  const tournaments::Terms& terms = tournament_.terms();
  const Match& game = matches()[match];
  Fixture fixture{tournament_.id(),         terms.name, static_cast<Count>(game.round),
                  terms.wait_seconds.value, {},         terms.system};
  TableSetup setup{.id = table,
                   .type = terms.type,
                   .options = terms.options,
                   .turn_time = std::chrono::seconds(terms.turn_seconds),
                   .is_private = true};
  for (const tournaments::Place place : game.places) {
    const tournaments::Entrant& entrant = tournament_.bracket().entrants[place];
    fixture.players.push_back(entrant);
    setup.reserved.push_back(entrant.strategy ? std::nullopt : std::optional(entrant.player));
    auto& occupant = setup.seats.emplace_back();
    if (entrant.strategy) occupant.emplace(house_occupant(*entrant.strategy)).name = entrant.name;
  }
  setup.fixture = std::move(fixture);
  hall_.rooms.open(
      std::make_unique<Table>(setup, tournament_.creator(), hall_.environment.random(), now()), {},
      {}, room_.payer);
  hall_.rooms.conduct(room_, event::Paired{static_cast<Count>(match) + 1, table});
}

/// That their tournament has been called off, or that a player of theirs is out.
void Director::tell_games_under_way() {
  for (const Match& match : matches()) {
    if (!match.is_under_way()) continue;
    const std::string table = match.table->to_string();
    if (tournament_.over()) hall_.broadcaster.send({Broadcast::Kind::called_off, "", table});
    for (const tournaments::Place place : match.places) {
      const tournaments::Entrant& entrant = tournament_.bracket().entrants[place];
      if (!entrant.is_in() && !entrant.strategy)
        hall_.broadcaster.send({Broadcast::Kind::dropped_out, entrant.player, table});
    }
  }
}

}  // namespace dicehall
