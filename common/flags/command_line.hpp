#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

// What both programs add to CLI11. Its header is slow to compile, so each program builds all the
// files that include this one as a single unit.

namespace dicehall {

/// An option whose value goes to `read`. The message of a BadInput follows the name and the value.
CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& help,
                        const std::function<void(const std::string&)>& read);

/// Both throw BadInput. CLI11's own would read 010 as 8, and let "nan" and overflows pass.
std::int64_t read_number(const std::string& text, std::int64_t min, std::int64_t max);
double read_amount(const std::string& text);

/// A whole number, or an optional one.
template <class Number>
void add_number(CLI::App& command, const std::string& name, Number& target, const std::string& help,
                std::int64_t min = 0, std::int64_t max = 1'000'000'000'000) {
  const auto read = [&target, min, max](const std::string& text) {
    target = static_cast<Number>(read_number(text, min, max));
  };
  CLI::Option* option = add_parsed(command, name, help, read)->type_name("N");
  if constexpr (std::is_integral_v<Number>) option->default_str(std::to_string(target));
}

/// A time given in `Unit`s, with a fraction if need be.
template <class Unit, class Time>
void add_time(CLI::App& command, const std::string& name, Time& target, const std::string& help) {
  using Amount = std::chrono::duration<double, typename Unit::period>;
  const auto read = [&target](const std::string& text) {
    target = std::chrono::ceil<Time>(Amount(read_amount(text)));
  };
  const std::string usual = fmt::format("{:g}", Amount(target).count());
  add_parsed(command, name, help, read)->type_name("N")->default_str(usual);
}

/// What to do if this is the command chosen. It returns the exit status.
void set_action(CLI::App& command, std::function<int()> run);

/// Lets `declare` add flags and commands, adds `completion`, runs the one chosen, and gives the
/// exit status: 2 for bad usage or a BadInput, and 1 for any other exception, after printing its
/// message. A command whose standard output could not be written never gives 0.
///
/// Each of the program's own flags may follow a command too, and is a DICEHALL_ variable as well.
int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                const std::function<void(CLI::App&)>& declare);

}  // namespace dicehall
