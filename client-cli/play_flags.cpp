#include "client-cli/play_flags.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/game_text.hpp"
#include "common/containers/registered.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "server/games/built_in_catalog.hpp"

namespace dicehall::client {
namespace {

void declare_table_flags(CLI::App& play, NewTable& table, bool& is_private) {
  play.add_option("game", table.game, "One of those below, or of `dicehall games`")->required();
  play.add_option("--bots", table.bots, "House bots for the last seats")
      ->type_name("STRATEGY,...")
      ->delimiter(',');
  play.add_flag("--against-house", table.against_house, "The game's first bot in every other seat");
  add_number(play, "--seats", table.seats, "How many seats", 1, max_seats);
  add_number(play, "--turn-seconds", table.turn_seconds, "Time for each action; 0 is no clock", 0,
             max_turn_seconds);
  add_parsed(play, "--turn-days", "Instead, the days for each whole turn",
             [&](const std::string& days) {
               constexpr std::int64_t day = 86'400;
               table.turn_seconds = day * read_number(days, 1, max_turn_seconds / day);
             })
      ->type_name("N")
      ->excludes("--turn-seconds");
  play.add_flag("--listed", table.is_listed,
                "Show the table and your name in the lobby, for anyone to join");
  play.add_flag("--private", is_private, "Keep it out of the lobby, which is the default");
  add_number(play, "--seed", table.practice.seed,
             "Make it a practice table, with dice from this seed", INT64_MIN, INT64_MAX);
}

std::vector<int> read_faces(const std::string& typed) {
  std::vector<int> faces;
  for (const std::string_view word : split(typed, ", \t\r\n")) {
    const auto face = parse_integer(word);
    if (!face || *face < 1 || *face > Sides::max)
      throw BadInput(
          fmt::format("has {}, which is no face of a die, as in 6,2,5", in_quotes(word)));
    faces.push_back(static_cast<int>(*face));
  }
  return faces;
}

/// An empty script leaves its seat as it was, with a property file's dice or with none.
void apply_scripts(const std::vector<std::vector<int>>& given, NewTable& table) {
  if (given.empty()) return;
  if (given.size() > max_seats) throw BadInput("--script has more lists than there are seats");
  std::vector<std::vector<int>>& scripts = table.practice.scripts;
  scripts.resize(std::max(scripts.size(), given.size()));
  std::size_t faces = 0;
  for (std::size_t seat = 0; seat < given.size(); ++seat) {
    if (!given[seat].empty()) scripts[seat] = given[seat];
    faces += given[seat].size();
  }
  if (faces == 0) throw BadInput("--script has no faces; give some, as in 6,2,5");
  if (faces > Practice::max_script_length)
    throw BadInput(fmt::format("--script has over {} faces in all", Practice::max_script_length));
  table.places["`practice.dice` "] = "--script ";
}

GameFlags::Apply declare_script(CLI::App& play) {
  const auto given = std::make_shared<std::vector<std::vector<int>>>();
  add_parsed(play, "--script",
             "Make it a practice table whose dice show these first. Give one for each seat in "
             "turn, \"\" to skip a seat, or just one if the dice are shared",
             [given](const std::string& typed) { given->push_back(read_faces(typed)); })
      ->type_name("FACE,...")
      ->take_all();
  return [given](NewTable& table) { apply_scripts(*given, table); };
}

bool deserves_a_flag(const Parameter& option) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return (option.is_integer() || option.schema.find("enum")) && !option.name.starts_with('_') &&
         std::ranges::all_of(option.name, is_plain);
}

bool has_flag(const CLI::App& command, const std::string& flag) {
  return command.get_option_no_throw(flag) != nullptr ||
         (command.get_parent() != nullptr && has_flag(*command.get_parent(), flag));
}

/// Games that share an option's name share its flag, so the value is read once the game is known.
void declare_option_flag(CLI::App& play, const Parameter& option, GivenOptions& options) {
  const std::string flag = "--" + boost::replace_all_copy(option.name, "_", "-");
  if (!deserves_a_flag(option) || has_flag(play, flag)) return;
  std::vector<std::string> titles;
  std::vector<std::string> helps;
  for (const GameDescription& game : built_in_catalog().games) {
    for (const Parameter& same : options_of(game)) {
      if (same.name != option.name) continue;
      titles.push_back(game.title);
      helps.push_back(option_text(same));
    }
  }
  for (std::size_t i = 0; titles.size() > 1 && i < titles.size(); ++i)
    helps[i] = fmt::format("({}) {}", titles[i], helps[i]);
  const auto keep = [&options, flag, name = option.name](const std::string& typed) {
    options[name] = {typed, flag};
  };
  add_parsed(play, flag, fmt::format("{}", fmt::join(helps, "\n")), keep)
      ->type_name(option.is_integer() ? "N" : "VALUE")
      ->group(fmt::format("{}", fmt::join(titles, ", ")));
}

}  // namespace

void declare_options(CLI::App& command, GivenOptions& options) {
  add_parsed(command, "--option", "Any option that `dicehall games` lists",
             [&](const std::string& given) {
               const std::size_t equals = given.find('=');
               if (equals == std::string::npos) throw BadInput("is not NAME=VALUE");
               options[given.substr(0, equals)] = {given.substr(equals + 1), "--option"};
             })
      ->type_name("NAME=VALUE ...")
      ->take_all();
  for (const GameDescription& game : built_in_catalog().games) {
    for (const Parameter& option : options_of(game)) declare_option_flag(command, option, options);
  }
}

void declare_play(CLI::App& play, std::function<int(const TableRequest&)> go_to) {
  const auto table = std::make_shared<NewTable>();
  const auto is_private = std::make_shared<bool>();
  declare_table_flags(play, *table, *is_private);
  const GameFlags::Apply script = declare_script(play);
  std::vector<GameFlags::Apply> own_flags;
  std::string games;
  for (const GameDescription& game : built_in_catalog().games) {
    play.option_defaults()->group(game.title);
    if (const auto* flags = Registered<GameFlags>::find(game.name))
      own_flags.push_back(flags->declare(play));
    games += "  " + summary_line(game) + strategies_text(game);
  }
  play.option_defaults()->group("Options");
  declare_options(play, table->options);
  play.footer("Games, and their house bots:\n" + games +
              "`dicehall games` lists those that the server has as scripts too.");
  set_action(play, [table, is_private, own_flags, script, go_to = std::move(go_to)] {
    if (*is_private && table->is_listed) throw BadInput("give --listed or --private, not both");
    for (const GameFlags::Apply& apply : own_flags) apply(*table);
    script(*table);
    return go_to(table->request());
  });
}

}  // namespace dicehall::client
