#include "server/hall/requests/opening.hpp"

namespace dicehall {
namespace {

struct Lookup {
  std::optional<TableId> same_key;
  bool has_ended = false;  ///< Of that one.
  bool id_taken = false;
};

Lookup look_up(Queries& queries, TableId id, const PlayerId& creator,
               const std::optional<std::string>& key) {
  const auto earlier = key ? queries.table_with_key(creator, *key) : std::nullopt;
  return {earlier, earlier && queries.has_ended(*earlier) != false,
          queries.has_ended(id).has_value()};
}

Room* find_unfinished(Rooms& rooms, const Opening& opening) {
  for (const TableId id :
       opening.key ? rooms.index().tables_of(opening.creator) : std::vector<TableId>()) {
    Room& room = rooms.at(id);
    if (room.key == opening.key && room.activity->creator() == opening.creator &&
        id != opening.replaces)
      return &room;
  }
  return nullptr;
}

Room& open_new(const Request& request, const Opening& opening, TableId id) {
  auto activity = opening.make(request, id);
  request.rooms().require_subscription_allowed(request.connection(), id);
  request.rooms().require_table_allowed(request.payer());
  request.rooms().make_way_for_a_table(request.player().id);
  if (Room* old = opening.replaces ? request.rooms().find_unfinished(*opening.replaces) : nullptr)
    request.rooms().call_off(*old);
  return request.rooms().open(std::move(activity), opening.practice, opening.key,
                              request.session().address());
}

}  // namespace

Opening Opening::of_table(TableSetup setup, PlayerId creator, std::optional<std::string> key) {
  const auto make = [setup, creator](const Request& request, TableId id) {
    TableSetup numbered = setup;
    numbered.id = id;
    return std::make_unique<Table>(numbered, creator, request.random(), request.now());
  };
  return {make, std::move(creator), std::move(key), std::move(setup.practice)};
}

Async<Opened> find_or_open(Request& request, Opening opening) {
  while (true) {
    const TableId id = TableId::from_random(request.random());
    const Lookup stored = co_await request.look_up(look_up, id, opening.creator, opening.key);
    // Another connection may have used the key since the store was asked.
    if (Room* earlier = find_unfinished(request.rooms(), opening)) co_return Opened{earlier};
    if (stored.same_key && stored.same_key != opening.replaces &&
        (opening.key_outlives_table || !stored.has_ended)) {
      Room* earlier = co_await request.wait_for(request.rooms().load(*stored.same_key));
      if (earlier != nullptr && (opening.key_outlives_table || !earlier->activity->over()))
        co_return Opened{earlier};
      continue;
    }
    if (!stored.id_taken && request.rooms().find(id) == nullptr)
      co_return Opened{&open_new(request, opening, id), true};
  }
}

}  // namespace dicehall
