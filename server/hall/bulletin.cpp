#include "server/hall/bulletin.hpp"

#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

void remove_player(Context& hall, const PlayerId& player) {
  for (const ConnectionId connection : hall.connections_of(player)) {
    hall.matchmaker.remove(connection);
    hall.transport.expel(connection, "the player has been deleted");
  }
  for (const TableId table : hall.rooms.directory().tables_of(player)) {
    give_up_place(hall, hall.rooms.at(table), player, {});
  }
  hall.rooms.rename(player, erased_name);
  // So that no start has to replay updates of which only some have lost the name.
  hall.rooms.save_all();
}

}  // namespace

void post_bulletin(Context& hall, const Bulletin& bulletin) {
  act_on_bulletin(hall, bulletin);
  hall.outbox.share(bulletin);
}

void act_on_bulletin(Context& hall, const Bulletin& bulletin) {
  const auto text = std::make_shared<const std::string>(bulletin.text);
  switch (bulletin.kind) {
    case Bulletin::Kind::message:
      for (const ConnectionId to : hall.connections_of(bulletin.player)) hall.outbox.send(to, text);
      return;
    case Bulletin::Kind::notice:
      for (const auto& [player, to] : hall.connections_by_player)
        hall.outbox.send(to, text, Pace::unhurried);
      return;
    case Bulletin::Kind::bans_changed:
      refresh_bans(hall);
      return;
    case Bulletin::Kind::erasure:
      remove_player(hall, bulletin.player);
      return;
  }
}

void refresh_bans(Context& hall) {
  hall.outbox.read([](Store& store) { return store.bans(); },
                   [&hall](const std::vector<std::string>& bans) {
                     hall.bans = {bans.begin(), bans.end()};
                     if (bans.empty()) return;
                     for (const auto& [player, connection] : hall.connections_by_player) {
                       if (hall.bans.contains(player) ||
                           hall.bans.contains(hall.sessions.at(connection).address)) {
                         hall.transport.expel(connection, "banned");
                       }
                     }
                   });
}

}  // namespace dicehall
