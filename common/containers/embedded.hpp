#pragma once

#include <map>
#include <string_view>

namespace dicehall {

/// The text of files that `embed_files` has compiled in, by their paths.
using Embedded = std::map<std::string_view, std::string_view>;

}  // namespace dicehall
