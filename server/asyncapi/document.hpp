#pragma once

#include <string>

namespace dicehall::asyncapi {

/// frame.json, with the declarations of protocol/ and what each game's description adds.
const std::string& document();

}  // namespace dicehall::asyncapi
