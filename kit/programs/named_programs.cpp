#include "kit/programs/named_programs.hpp"

#include <algorithm>

#include <boost/algorithm/string/classification.hpp>
#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall {

void NamedPrograms::add(const std::string& definition) {
  constexpr std::size_t max_name_length = 32;
  const std::size_t equals = definition.find('=');
  if (equals == std::string::npos || split(definition.substr(equals + 1), " ").empty())
    throw BadInput("is not NAME=COMMAND, as in mine='python3 mine.py'");
  // The name goes into lists with commas, and into the names of files.
  const std::string name = definition.substr(0, equals);
  if (name.empty() || name.size() > max_name_length ||
      !std::ranges::all_of(name, boost::is_alnum() || boost::is_any_of("_-."))) {
    throw BadInput(
        fmt::format("needs a NAME of 1 to {} of A-Z, a-z, 0-9, _, - and .", max_name_length));
  }
  if (!commands.emplace(name, definition.substr(equals + 1)).second)
    throw BadInput("has the NAME of an earlier program");
}

void NamedPrograms::check_against(const GameDescription& game) const {
  for (const auto& [name, command] : commands) {
    if (game.strategy(name) == nullptr) continue;
    throw BadInput(fmt::format("--program: {} has a strategy {} already; choose another name",
                               game.name, name));
  }
}

std::map<std::string, Program> NamedPrograms::make() const {
  std::map<std::string, Program> programs;
  for (const auto& [name, command] : commands) programs.try_emplace(name, command, times);
  return programs;
}

}  // namespace dicehall
