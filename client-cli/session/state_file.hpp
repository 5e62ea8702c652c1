#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace dicehall::client {

/// The file that keeps something about `subject` between runs. Any text makes a safe name.
std::filesystem::path state_file(std::string_view subject, std::string_view extension);

/// Replaces such a file whole, for the user's eyes alone. Gives the reason if it cannot.
std::optional<std::string> save_state(const std::filesystem::path& file, std::string_view text);

}  // namespace dicehall::client
