#pragma once

#include "server/hall/interface/ip_address.hpp"
#include "server/store/types.hpp"

namespace dicehall {

/// On whose account some work is done.
struct Payer {
  Address address;
  PlayerId player;  ///< Empty for someone who has not said who they are.
};

}  // namespace dicehall
