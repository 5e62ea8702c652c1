#pragma once

#include <string_view>

#include "server/hall/hall.hpp"

namespace dicehall {

/// A token from `Bearer`, or a password from `Basic`, whose user name means nothing here.
Hall::Credentials read_credentials(std::string_view authorization);

}  // namespace dicehall
