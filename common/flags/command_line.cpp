#include "common/flags/command_line.hpp"

#include <cstdlib>
#include <iostream>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "common/files/text_file.hpp"
#include "common/flags/completion.hpp"
#include "common/flags/standard_output.hpp"
#include "common/text/text.hpp"

namespace dicehall {
namespace {

void add_variables(CLI::App& program) {
  for (CLI::Option* flag : program.get_options()) {
    if (flag == program.get_help_ptr() || flag == program.get_version_ptr()) continue;
    const std::string words = boost::replace_all_copy(flag->get_single_name(), "-", "_");
    flag->envname("DICEHALL_" + boost::to_upper_copy(words));
  }
}

/// A list takes one word each time, and the help has a default in brackets after its description.
void apply_conventions(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    option->allow_extra_args(false);
    if (option->get_positional()) option->type_name("");
    if (option->get_default_str().empty()) continue;
    option->description(option->get_description() + " [" + option->get_default_str() + "]");
    option->default_str("");
  }
  for (CLI::App* below : command.get_subcommands({})) apply_conventions(*below);
}

void add_help(CLI::App& program) {
  CLI::App& help =
      *program.add_subcommand("help", "Show this, or the flags of a command")->group("Help");
  const auto name = std::make_shared<std::string>();
  help.footer("")->add_option("command", *name, "Which");
  set_action(help, [&program, name] {
    const auto found = program.get_subcommands([&](auto* one) { return one->check_name(*name); });
    if (found.empty() && !name->empty()) throw BadInput("there is no command " + in_quotes(*name));
    // `program.help()` would describe the command that is running, which is this one.
    std::cout << (name->empty() ? program.get_formatter()->make_help(&program, program.get_name(),
                                                                     CLI::AppFormatMode::Normal)
                                : found.front()->help(program.get_name()));
    return EXIT_SUCCESS;
  });
}

void add_completion(CLI::App& program) {
  CLI::App* completion =
      program.add_subcommand("completion", "Print a completion script for bash and zsh");
  set_action(*completion->group("Help")->footer(""), [&program] {
    std::cout << completion_script(program);
    return EXIT_SUCCESS;
  });
}

int declare_and_run(CLI::App& program, int argc, char** argv,
                    const std::function<void(CLI::App&)>& declare) {
  constexpr int bad_usage = 2;
  try {
    declare(program);
    add_help(program);
    add_completion(program);
    add_variables(program);
    apply_conventions(program);
    program.parse(argc, argv);
    return EXIT_SUCCESS;
  } catch (const CLI::RuntimeError& finished) {
    return finished.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? EXIT_SUCCESS : bad_usage;
  } catch (const std::exception& error) {
    std::cout.flush();
    std::cerr << program.get_name() << ": " << error.what() << '\n';
    return dynamic_cast<const BadInput*>(&error) != nullptr ? bad_usage : EXIT_FAILURE;
  }
}

}  // namespace

CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& help,
                        const std::function<void(const std::string&)>& read) {
  const auto read_each = [&command, name, read](const CLI::results_t& values) {
    for (const std::string& value : values) {
      try {
        read(value);
      } catch (const BadInput& bad) {
        const std::string variable = command.get_option(name)->get_envname();
        throw BadInput(fmt::format("{}{}{}: {} {}", name, variable.empty() ? "" : " or ", variable,
                                   in_quotes(value), bad.what()));
      }
    }
    return true;
  };
  return command.add_option(name, CLI::callback_t(read_each), help);
}

std::int64_t read_number(const std::string& text, std::int64_t min, std::int64_t max) {
  const auto value = parse_integer(text);
  if (value && *value >= min && *value <= max) return *value;
  throw BadInput(fmt::format("is not a whole number from {} to {}", min, max));
}

double read_amount(const std::string& text) {
  constexpr double largest = 100'000;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (!text.empty() && *end == '\0' && value >= 0 && value <= largest) return value;
  throw BadInput(fmt::format("is not a number from 0 to {:g}", largest));
}

void set_action(CLI::App& command, std::function<int()> run) {
  // The throw also keeps the commands above this one from running.
  command.callback([run = std::move(run)] { throw CLI::RuntimeError(run()); });
}

int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                const std::function<void(CLI::App&)>& declare) {
  StandardOutput output(name);
  CLI::App program(description, name);
  program.set_version_flag("--version", name + " " DICEHALL_VERSION);
  program.require_subcommand(0, 1)->fallthrough()->option_defaults()->take_last();
  const int status = declare_and_run(program, argc, argv, declare);
  return output.finish() || status != EXIT_SUCCESS ? status : EXIT_FAILURE;
}

}  // namespace dicehall
