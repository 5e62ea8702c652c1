#include "protocol/command_line.hpp"

#include <cstdlib>
#include <iostream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "protocol/text.hpp"
#include "protocol/text_file.hpp"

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

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& help) const {
  return Command(*app_->add_subcommand(name, help)->fallthrough());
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

void Command::examples(const std::string& text) const {
  app_->footer("Examples:\n" + text);
}

void Command::option(const std::string& name, const std::string& placeholder,
                     const std::string& help, const Setter& set) const {
  const std::string label = environment_ ? name + " or " + environment_name(name) : name;
  const auto set_or_explain = [=](const std::string& value) {
    try {
      set(value);
    } catch (const BadInput& bad) {
      throw BadInput(fmt::format("{}: {} {}", label, in_quotes(value), bad.what()));
    }
  };
  CLI::Option& added = *app_->add_option_function<std::string>(name, set_or_explain, help);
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
  CLI::Option& added = *app_->add_option(name, target, help);
  added.delimiter(',')->allow_extra_args(false)->type_name(placeholder);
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

void Command::real(const std::string& name, double shown, const std::string& help,
                   const std::function<void(double)>& set) const {
  constexpr double largest = 100'000;
  option(name, "N", fmt::format("{} [{:g}]", help, shown), [=](const std::string& text) {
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

int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                const std::function<void(const Command&)>& declare) {
  constexpr int bad_usage = 2;
  CLI::App app(description, name);
  try {
    app.set_version_flag("--version", name + " " DICEHALL_VERSION);
    app.require_subcommand(0, 1);
    declare(Command(app));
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

}  // namespace dicehall
