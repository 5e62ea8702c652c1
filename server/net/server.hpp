#pragma once

#include <functional>
#include <string>

#include "server/hall/interface/settings.hpp"
#include "server/net/role.hpp"
#include "server/net/settings.hpp"
#include "server/store/store.hpp"

namespace dicehall {

/// Each as HOST:PORT.
struct Listening {
  std::string main;
  std::string operators;  ///< Empty unless they have a port of their own.
};

/// Serves until SIGINT or SIGTERM. `on_ready` is called once it accepts connections.
void serve(const HallSettings& hall_settings, const NetSettings& net_settings, Store& store,
           const MakeRole& make_role, const std::function<void(const Listening&)>& on_ready);

}  // namespace dicehall
