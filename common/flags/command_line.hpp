#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace dicehall {

/// A command or subcommand being declared. It keeps CLI11, which is slow to compile, in one file,
/// and gives both programs the same conventions.
class Command {
 public:
  /// A setter may throw BadInput, whose message follows the flag's name.
  using Setter = std::function<void(const std::string&)>;

  explicit Command(CLI::App& app) : app_(&app) {}

  Command subcommand(const std::string& name, const std::string& help) const;
  /// The same command, but each flag added through it is also a DICEHALL_ environment variable.
  Command with_environment() const;
  /// The same command, but the flags added through it stand under a heading in the help.
  Command under(const std::string& heading) const;
  /// Each adds a section to the end of the help.
  void section(const std::string& heading, const std::string& text) const;
  void examples(const std::string& text) const { section("Examples", text); }
  /// Whether this command, or one above it, has the flag already.
  bool has(const std::string& flag) const;

  /// A `name` without dashes is an argument, and is required unless `placeholder` is empty.
  void option(const std::string& name, const std::string& placeholder, const std::string& help,
              const Setter& set) const;
  void text(const std::string& name, const std::string& placeholder, std::string& target,
            const std::string& help) const;
  /// Given many times. A comma is part of the value.
  void repeated(const std::string& name, const std::string& placeholder, const std::string& help,
                const Setter& add) const;
  /// Given many times, or once with commas.
  void list(const std::string& name, const std::string& placeholder,
            std::vector<std::string>& target, const std::string& help) const;
  void list(const std::string& name, const std::string& placeholder, const std::string& help,
            const Setter& add) const;
  void flag(const std::string& name, bool& target, const std::string& help) const;

  /// The help shows the target's present value as the default.
  template <std::integral Integer>
  void number(const std::string& name, Integer& target, const std::string& help,
              std::int64_t min = 0, std::int64_t max = largest_number) const {
    number(name, target, help, min, max, [&](auto value) { target = static_cast<Integer>(value); });
  }

  void number(const std::string& name, std::optional<std::int64_t>& target, const std::string& help,
              std::int64_t min, std::int64_t max) const {
    number(name, {}, help, min, max, [&](auto value) { target = value; });
  }

  /// A time given in `Unit`s, with a fraction if need be.
  template <class Unit, class Time>
  void time(const std::string& name, Time& target, const std::string& help) const {
    using Real = std::chrono::duration<double, typename Unit::period>;
    real(name, Real(target).count(), help,
         [&](double value) { target = std::chrono::ceil<Time>(Real(value)); });
  }

  template <class Unit, class Time>
  void time(const std::string& name, std::optional<Time>& target, const std::string& help) const {
    using Real = std::chrono::duration<double, typename Unit::period>;
    real(name, {}, help, [&](double value) { target = std::chrono::ceil<Time>(Real(value)); });
  }

  /// What to do if this is the command chosen. It returns the exit status.
  void action(std::function<int()> run) const;

 private:
  static constexpr std::int64_t largest_number = 1'000'000'000'000;

  void number(const std::string& name, std::optional<std::int64_t> shown, const std::string& help,
              std::int64_t min, std::int64_t max,
              const std::function<void(std::int64_t)>& set) const;
  void real(const std::string& name, std::optional<double> shown, const std::string& help,
            const std::function<void(double)>& set) const;

  /// The setter, with the flag's name and value before its complaint.
  Setter explained(const std::string& name, const Setter& set) const;

  CLI::App* app_;
  bool environment_ = false;
  std::string heading_ = "Options";
};

/// Lets `declare` add the commands, adds `completion`, runs the one chosen, and gives the exit
/// status: 2 for bad usage or a BadInput, and 1 for any other exception, after printing its
/// message. A command whose standard output could not be written never gives 0.
int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                const std::function<void(const Command&)>& declare);

}  // namespace dicehall
