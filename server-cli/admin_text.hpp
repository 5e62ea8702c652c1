#pragma once

#include <string>

#include "common/json/json_value.hpp"

// How the server's answers and events read in a terminal. All of it is printable, but for the ends
// of lines.

namespace dicehall {

/// An object's members as ` name=value`, with quotation marks around whatever is more than a word.
std::string fields_text(const JsonValue& object, std::initializer_list<std::string_view> except);

std::string table_line(const JsonValue& table);
std::string player_line(const JsonValue& player);
std::string ban_line(const JsonValue& ban);
std::string order_line(const JsonValue& order);
std::string report_text(const JsonValue& report);
std::string table_story(const JsonValue& table);
std::string player_story(const JsonValue& player);

}  // namespace dicehall
