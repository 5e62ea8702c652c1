#pragma once

#include <functional>
#include <string>

#include "server/hall/settings.hpp"
#include "server/net/settings.hpp"
#include "server/store/store.hpp"

namespace dicehall {

/// Serves until SIGINT or SIGTERM. Once it accepts connections, `on_ready` is told "HOST:PORT".
void serve(const HallSettings& hall_settings, const NetSettings& net_settings, Store& store,
           const std::function<void(const std::string&)>& on_ready);

}  // namespace dicehall
