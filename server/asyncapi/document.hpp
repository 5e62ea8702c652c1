#pragma once

#include "protocol/catalog.hpp"

namespace dicehall::asyncapi {

/// The protocol with those games, as an AsyncAPI 3 document.
std::string document(const message::Games& games);

}  // namespace dicehall::asyncapi
