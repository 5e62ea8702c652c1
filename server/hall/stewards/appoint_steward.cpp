#include "server/hall/stewards/croupier.hpp"
#include "server/hall/stewards/director.hpp"

namespace dicehall {

std::unique_ptr<Steward> appoint_steward(const Facilities& hall, Room& room) {
  if (room.activity->kind() == Activity::Kind::table)
    return std::make_unique<Croupier>(hall, room, room.activity->as_table());
  return std::make_unique<Director>(hall, room, room.activity->as_tournament());
}

}  // namespace dicehall
