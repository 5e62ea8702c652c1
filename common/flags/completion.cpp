#include "common/flags/completion.hpp"

#include <fmt/format.h>

namespace dicehall {
namespace {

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

}  // namespace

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

}  // namespace dicehall
