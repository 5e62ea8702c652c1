#pragma once

#include <string_view>

#include "server/hall/interface/fetch.hpp"

namespace dicehall {

/// A token from `Bearer`, or a password from `Basic`, whose user name means nothing here.
Credentials read_credentials(std::string_view authorization);

}  // namespace dicehall
