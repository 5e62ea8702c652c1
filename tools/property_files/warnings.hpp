#pragma once

#include <string>

#include "tools/property_files/properties.hpp"

namespace dicehall {

/// Lines about what a game's file has in vain: keys that look misspelt, and entries that are
/// skipped. They are safe to print. The file must be one that GameFile reads.
std::string warnings_about(const Properties& properties);

}  // namespace dicehall
