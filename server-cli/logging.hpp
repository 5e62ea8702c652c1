#pragma once

#include <string>

#include "server/hall/interface/settings.hpp"

namespace dicehall {

/// Sends the log to standard error, as text. It comes before any of the others.
void start_logging();
/// Both throw BadInput.
void set_log_level(const std::string& name);
void set_log_format(const std::string& name);

void log_line(Severity severity, const std::string& text);
/// `json` is an object whose first field is `event`.
void log_event(const std::string& json);
void log_error(const char* message);

}  // namespace dicehall
