#include "common/flags/command_line.hpp"

#include <cstdlib>
#include <iostream>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/flags/standard_output.hpp"
#include "common/text/text.hpp"

namespace dicehall {
namespace {

std::string environment_name(const std::string& flag) {
  std::string name = "DICEHALL_";
  for (const char c : flag.substr(2)) name += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  return name;
}

void place(CLI::Option& option, const std::string& name, const std::string& heading,
           bool environment) {
  if (!name.starts_with('-')) return;
  option.group(heading);
  if (environment) option.envname(environment_name(name));
}

/// Writes a `case` branch for the command, and for each below it. `path` is the commands so far.
void write_completions(const CLI::App& command, const std::string& path, std::string flags,
                       std::string& script) {
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) flags += " --" + name;
  }
  std::string commands;
  for (const CLI::App* below : command.get_subcommands({})) {
    commands += " " + below->get_name();
    write_completions(*below, path + " " + below->get_name(), flags, script);
  }
  script += fmt::format("      '{}') commands='{} ' flags='{}' ;;\n", path, commands, flags);
}

/// Where no command or flag fits, the shell goes on to complete file names.
std::string completion_script(const CLI::App& program) {
  std::string branches;
  write_completions(program, "", "", branches);
  return fmt::format(R"(_{0}() {{
  local word chosen='' commands='' flags='' typed=${{COMP_WORDS[COMP_CWORD]}}
  for word in "${{COMP_WORDS[@]:0:COMP_CWORD}}"; do
    [[ $commands != *" $word "* ]] || chosen+=" $word"
    case $chosen in
{1}    esac
  done
  [[ $typed != -* ]] || commands=$flags
  COMPREPLY=($(compgen -W "$commands" -- "$typed"))
}}
complete -o default -F _{0} {0}
)",
                     program.get_name(), branches);
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& help) const {
  return Command(*app_->add_subcommand(name, help)->fallthrough()->footer(""));
}

Command Command::with_environment() const {
  Command same = *this;
  same.environment_ = true;
  return same;
}

Command Command::under(const std::string& heading) const {
  Command same = *this;
  same.heading_ = heading;
  return same;
}

void Command::section(const std::string& heading, const std::string& text) const {
  const std::string before = app_->get_footer();
  app_->footer(before + (before.empty() ? "" : "\n") + heading + ":\n" + text);
}

bool Command::has(const std::string& flag) const {
  for (const CLI::App* command = app_; command != nullptr; command = command->get_parent()) {
    if (command->get_option_no_throw(flag) != nullptr) return true;
  }
  return false;
}

Command::Setter Command::explained(const std::string& name, const Setter& set) const {
  const std::string label = environment_ ? name + " or " + environment_name(name) : name;
  return [=](const std::string& value) {
    try {
      set(value);
    } catch (const BadInput& bad) {
      throw BadInput(fmt::format("{}: {} {}", label, in_quotes(value), bad.what()));
    }
  };
}

void Command::option(const std::string& name, const std::string& placeholder,
                     const std::string& help, const Setter& set) const {
  CLI::Option& added = *app_->add_option_function<std::string>(name, explained(name, set), help);
  added.take_last()->type_name(name.starts_with('-') ? placeholder : "");
  if (!name.starts_with('-') && !placeholder.empty()) added.required();
  place(added, name, heading_, environment_);
}

void Command::text(const std::string& name, const std::string& placeholder, std::string& target,
                   const std::string& help) const {
  option(name, placeholder, target.empty() ? help : fmt::format("{} [{}]", help, printable(target)),
         [&](const std::string& value) { target = value; });
}

void Command::list(const std::string& name, const std::string& placeholder,
                   std::vector<std::string>& target, const std::string& help) const {
  list(name, placeholder, help, [&, given = std::make_shared<bool>()](const std::string& value) {
    if (!std::exchange(*given, true)) target.clear();
    target.push_back(value);
  });
}

void Command::list(const std::string& name, const std::string& placeholder, const std::string& help,
                   const Setter& add) const {
  repeated(name, placeholder, help, add);
  app_->get_option(name)->delimiter(',');
}

void Command::repeated(const std::string& name, const std::string& placeholder,
                       const std::string& help, const Setter& add) const {
  const auto add_all = [add = explained(name, add)](const std::vector<std::string>& values) {
    for (const std::string& value : values) add(value);
  };
  CLI::Option& added = *app_->add_option_function<std::vector<std::string>>(name, add_all, help);
  added.allow_extra_args(false)->type_name(placeholder);
  place(added, name, heading_, environment_);
}

void Command::flag(const std::string& name, bool& target, const std::string& help) const {
  place(*app_->add_flag(name, target, help), name, heading_, environment_);
}

void Command::number(const std::string& name, std::optional<std::int64_t> shown,
                     const std::string& help, std::int64_t min, std::int64_t max,
                     const std::function<void(std::int64_t)>& set) const {
  option(name, "N", shown ? fmt::format("{} [{}]", help, *shown) : help,
         [=](const std::string& text) {
           const auto value = parse_integer(text);
           if (!value || *value < min || *value > max) {
             throw BadInput(fmt::format("is not a whole number from {} to {}", min, max));
           }
           set(*value);
         });
}

void Command::real(const std::string& name, std::optional<double> shown, const std::string& help,
                   const std::function<void(double)>& set) const {
  constexpr double largest = 100'000;
  option(name, "N", shown ? fmt::format("{} [{:g}]", help, *shown) : help,
         [=](const std::string& text) {
           char* end = nullptr;
           const double value = std::strtod(text.c_str(), &end);
           const bool in_range = value >= 0 && value <= largest;
           if (text.empty() || *end != '\0' || !in_range) {
             throw BadInput(fmt::format("is not a number from 0 to {:g}", largest));
           }
           set(value);
         });
}

void Command::action(std::function<int()> run) const {
  app_->callback([app = app_, run = std::move(run)] {
    if (app->get_subcommands().empty()) throw CLI::RuntimeError(run());
  });
}

namespace {

int run_command(const std::string& name, const std::string& description, int argc, char** argv,
                const std::function<void(const Command&)>& declare) {
  constexpr int bad_usage = 2;
  CLI::App app(description, name);
  try {
    app.set_version_flag("--version", name + " " DICEHALL_VERSION);
    app.require_subcommand(0, 1);
    declare(Command(app));
    Command(app).subcommand("completion", "Print a completion script for bash and zsh").action([&] {
      std::cout << completion_script(app);
      return EXIT_SUCCESS;
    });
    app.parse(argc, argv);
    return EXIT_SUCCESS;
  } catch (const CLI::RuntimeError& finished) {
    return finished.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? EXIT_SUCCESS : bad_usage;
  } catch (const std::exception& error) {
    std::cout.flush();
    std::cerr << name << ": " << error.what() << '\n';
    return dynamic_cast<const BadInput*>(&error) != nullptr ? bad_usage : EXIT_FAILURE;
  }
}

}  // namespace

int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                const std::function<void(const Command&)>& declare) {
  StandardOutput output(name);
  const int status = run_command(name, description, argc, argv, declare);
  return output.finish() || status != EXIT_SUCCESS ? status : EXIT_FAILURE;
}

}  // namespace dicehall
