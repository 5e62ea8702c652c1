#pragma once

#include <string>

namespace dicehall {

/// protocol/asyncapi.json, with what each game's description adds.
const std::string& asyncapi_document();

}  // namespace dicehall
