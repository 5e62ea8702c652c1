#pragma once

#include <string>

#include <CLI/CLI.hpp>

namespace dicehall {

/// For bash and zsh. Where no command or flag fits, the shell goes on to complete file names.
std::string completion_script(const CLI::App& program);

}  // namespace dicehall
