#pragma once

#include <filesystem>

#include "client-cli/session/identity.hpp"

namespace dicehall::client {

enum class Format : std::uint8_t { text, json, csv };

// Each returns the exit status.

/// An empty `game` is every game. Text has the latest page, and the other formats all.
int run_history(const Account& account, const std::string& game, Format format);
int run_leaderboard(const Account& account, const std::string& game, Format format);
int run_statistics(const Account& account, const std::string& table, Format format);
int run_export(const Account& account, const std::filesystem::path& folder);

}  // namespace dicehall::client
