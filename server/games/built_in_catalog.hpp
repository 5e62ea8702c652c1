#pragma once

#include "protocol/catalog.hpp"

namespace dicehall {

/// The games of this build. Throws std::logic_error if a game.json is at fault.
const Catalog& built_in_catalog();

/// The same to be sent, with each game.json as it is.
const message::Games& built_in_games();

/// Throws a JsonError for a description that the server could not keep to.
void check_description(const JsonValue& entry);

struct DescriptionFile {
  std::string_view path;
  std::string_view text;
};

// Defined by the build.
std::vector<DescriptionFile> description_files();
std::string_view table_events_file();

}  // namespace dicehall
