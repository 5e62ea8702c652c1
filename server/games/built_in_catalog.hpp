#pragma once

#include "protocol/catalog.hpp"

namespace dicehall {

/// The games of this build. Throws std::logic_error if a game.json is at fault.
const Catalog& built_in_catalog();

/// Its `games` and `events`, as members of an object.
const std::string& built_in_catalog_fields();

/// Throws a JsonError for a description that the server could not keep to.
void check_description(const JsonValue& entry);

struct DescriptionFile {
  std::string_view path;
  std::string_view text;
};

// Defined by the build.
std::vector<DescriptionFile> description_files();
std::string_view table_events_file();
std::string_view asyncapi_file();

}  // namespace dicehall
