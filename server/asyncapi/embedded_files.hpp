#pragma once

#include <string_view>

// Defined by the build.

namespace dicehall::asyncapi {

extern const std::string_view frame;         ///< frame.json
extern const std::string_view declarations;  ///< The headers of protocol/.

}  // namespace dicehall::asyncapi
